"""Reading a table from a file."""
