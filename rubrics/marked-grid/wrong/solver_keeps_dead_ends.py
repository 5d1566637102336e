# A solver that marks every square that it searched.
# marks: 80 to 90
# says: keeps-dead-ends

from model.solver import read, search, show, solve

maze = read()
show(maze, list(search(maze)) if solve(maze) else [])
