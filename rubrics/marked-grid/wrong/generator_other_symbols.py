# A generator that draws its walls with another character.
# marks: 98
# says: maze-symbols

import sys

from model.generator import WALL, carve, show

grid = carve(int(sys.argv[1]), int(sys.argv[2]))
show([["%" if square == WALL else square for square in row] for row in grid])
