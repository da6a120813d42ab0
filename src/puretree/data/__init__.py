"""Examples, schemas and column-wise tables, from Python values, arrays and frames."""
