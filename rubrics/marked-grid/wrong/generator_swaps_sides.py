# A generator that takes the width for the height.
# marks: 94
# says: maze-size

import sys

from model.generator import carve, show

show(carve(int(sys.argv[2]), int(sys.argv[1])))
