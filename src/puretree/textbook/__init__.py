"""The plain learner: pure recursive functions over tuples of examples, in exact arithmetic.

It is the specification that `puretree.grow` is tested against, the code to read first, and an
oracle for your own tests. It needs no numpy, and is far too slow for a large table.
"""

from puretree.textbook.classroom import id3, steps
from puretree.textbook.learner import grow
from puretree.textbook.working import Score, Step, Working

__all__ = ["Score", "Step", "Working", "grow", "id3", "steps"]
