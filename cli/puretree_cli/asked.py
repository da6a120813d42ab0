"""The columns that a tree needs."""

import puretree as pt


def asked_by(tree: "pt.Tree") -> "list[pt.Feature]":
    """Return the columns that a tree asks about, nearest the root first."""
    splits = [tree] if isinstance(tree, pt.Split) else []
    for split in splits:
        splits += (side for side in (split.yes, split.no) if isinstance(side, pt.Split))
    return list(dict.fromkeys(split.question.feature for split in splits))
