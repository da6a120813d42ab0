"""Nodes, questions, counts, entropy, recursion and errors. Needs only attrs."""
