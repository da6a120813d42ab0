"""Which rows of a file are its table, and what the columns are named."""
