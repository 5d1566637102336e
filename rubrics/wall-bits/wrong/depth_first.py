# A path that is legal, but not the shortest.
# marks: 92 to 96
# says: not-shortest

from model import carve, read_settings, solve, write

asked = read_settings()
maze = carve(asked)
write(asked, maze, solve(maze, asked, depth_first=True))
