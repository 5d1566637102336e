# A path whose moves are in reverse order.
# marks: 84 to 88
# says: wrong-path

from model import carve, read_settings, solve, write

asked = read_settings()
maze = carve(asked)
write(asked, maze, solve(maze, asked)[::-1])
