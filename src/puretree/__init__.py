"""Decision trees and binary search trees as immutable values.

Each name is imported on first use, so ``import puretree`` loads neither numpy nor numba.
"""

# numba imports this through scipy, which fails in a thread that has outlived the main one.
import concurrent.futures.thread  # noqa: F401

import lazy_loader

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
