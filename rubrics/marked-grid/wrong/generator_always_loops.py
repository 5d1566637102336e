# A generator that knocks walls through even when asked for a perfect maze.
# marks: 87 to 95
# says: maze-has-loops

import sys

from model.generator import OPEN, carve, show

grid = carve(int(sys.argv[1]), int(sys.argv[2]))
grid[1][0] = grid[0][1] = grid[2][1] = grid[1][2] = OPEN
show(grid)
