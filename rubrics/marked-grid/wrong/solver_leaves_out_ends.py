# A solver that marks neither corner.
# marks: 97
# says: output-form

from model.solver import read, show, solve

maze = read()
show(maze, solve(maze)[1:-1])
