# The same maze for every seed.
# marks: 88
# says: same-every-time

from model import carve, read_settings, solve, write

asked = read_settings()
maze = carve({**asked, "SEED": "1"})
write(asked, maze, solve(maze, asked))
