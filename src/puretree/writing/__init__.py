"""A tree as text, a model file, SQL, Python or a picture."""
