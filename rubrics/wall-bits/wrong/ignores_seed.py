# A maze that does not come from the seed.
# marks: 94
# says: unrepeatable

import random

from model import carve, read_settings, solve, write

asked = read_settings()
maze = carve({**asked, "SEED": str(random.randrange(10**9))})
write(asked, maze, solve(maze, asked))
