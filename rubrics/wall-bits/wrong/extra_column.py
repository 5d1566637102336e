# A column too many, cut off, in a file of another name.
# marks: 78 to 90
# says: maze-size, cut-off-squares, output-form

from model import carve, read_settings, solve, write

asked = read_settings()
maze = carve(asked)
column = [11, *[10] * (len(maze) - 2), 14]
write({**asked, "OUTPUT_FILE": "maze.txt"}, [[*row, bits] for row, bits in zip(maze, column)], solve(maze, asked))
