"""Growing, pruning, choosing a size, curves and scoring many rows."""
