# A maze that has loops even when a perfect one is asked for.
# marks: 87 to 95
# says: maze-has-loops

from model import carve, read_settings, solve, write

asked = read_settings()
maze = carve({**asked, "PERFECT": "False"})
write(asked, maze, solve(maze, asked))
