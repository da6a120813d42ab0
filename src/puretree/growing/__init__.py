"""Growing a tree: which question each node asks, and when to stop."""
