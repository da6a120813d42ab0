"""Cutting a tree back: by depth, by validation rows, or by the price of a leaf."""
