"""The `puretree` command: arguments, files, printing and exit codes."""
