"""Reading a table from a file. Data flows through four packages, each importing only those before.

1. `sources`: from bytes to rows of cells, for each kind of file.
2. `layout`: which rows are the table, and what its columns are named.
3. `cells`: what the cells of one column mean.
4. `schema`: all the columns, as a training set or by the schema of one.
"""
