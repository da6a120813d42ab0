"""What `explain` and `diff` share."""

import puretree as pt


def training_schema(model: "pt.Model") -> "pt.Schema | None":
    """Return the schema, unless it was made up from the tree and so says nothing of real rows."""
    implied = model.schema.label is None and model == pt.Model(model.tree)
    return None if implied else model.schema
