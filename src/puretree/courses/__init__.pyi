from . import bilkent as bilkent
from . import cmu as cmu
from . import pairs as pairs
from . import purdue as purdue
