"""Regions, and what they tell about trees: rules, explanations and differences."""
