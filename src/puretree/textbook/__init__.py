"""The plain learner: pure recursive functions over tuples of examples, in exact arithmetic.

It is the specification that `puretree.grow` is tested against, the code to read first, and an
oracle for your own tests. It needs no numpy, and is far too slow for a large table.
"""

from puretree.textbook.learner import grow

__all__ = ["grow"]
