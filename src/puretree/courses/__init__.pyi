from . import bilkent as bilkent
from . import cmu as cmu
from . import purdue as purdue
