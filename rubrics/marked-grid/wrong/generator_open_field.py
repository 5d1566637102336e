# A generator that draws no walls at all.
# marks: 60 to 70
# says: not-a-maze

import sys

from model.generator import OPEN, show

show([[OPEN] * int(sys.argv[1])] * int(sys.argv[2]))
