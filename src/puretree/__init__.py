"""Decision trees and binary search trees as immutable values.

Each name is imported on first use, so ``import puretree`` loads neither numpy nor numba.
"""

import lazy_loader

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
