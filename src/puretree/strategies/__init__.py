"""Hypothesis strategies for examples, trees, rows and search trees.

Values come from small domains, so ties and repeated rows are routine. A drawn feature's name
always has the same kind, so any two trees can be compared, and any tree can score examples that
have its features.
"""

from puretree.core.extras import needs

with needs("hypothesis", "puretree.strategies"):
    import hypothesis  # noqa: F401

# Loaded on first use, these and numpy would count against the deadline of a test's first example.
import puretree.growing.grow
import puretree.scoring.score  # noqa: F401
from puretree.strategies.labelled import datasets, examples
from puretree.strategies.probes import rows
from puretree.strategies.tree_shapes import bsts, trees
from puretree.strategies.worlds import Ordered, domains

__all__ = ["Ordered", "bsts", "datasets", "domains", "examples", "rows", "trees"]
