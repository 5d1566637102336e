# A generator that draws the same maze on every run.
# marks: 95
# says: same-every-time

import random
import sys

from model.generator import carve, show

random.seed(1)
show(carve(int(sys.argv[1]), int(sys.argv[2])))
