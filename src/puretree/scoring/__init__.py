"""What a tree says about many rows, and how good that is."""
