"""How the score and the size of a tree change with a limit, or with the amount of data."""
