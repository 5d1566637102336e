# A search that marks a straight line through the walls.
# marks: 0 to 25
from maze import PART_OF_PATH


def searchFrom(maze, row, col):
    for above in range(row, -1, -1):
        maze[above][col] = " "
        maze.updatePosition(above, col, PART_OF_PATH)
    return True
