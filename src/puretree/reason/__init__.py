"""Regions, and what they tell about trees: rules, explanations, differences and proofs; edits."""
