"""What the cells of one column mean: numbers, dates, booleans or levels."""
