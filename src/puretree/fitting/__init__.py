"""Picking a tree's size, and estimating how it does on unseen rows."""
