"""The inner loops. Each is written once, and runs as plain Python or compiled by numba."""
