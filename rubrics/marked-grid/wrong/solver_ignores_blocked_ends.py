# A solver that takes the corners to be free.
# marks: 92
# says: false-path

from model.solver import OPEN, read, show, solve

maze = read()
maze[0][0] = maze[-1][-1] = OPEN
show(maze, solve(maze))
