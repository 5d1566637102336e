# A maze whose cells all keep their west walls.
# marks: 92
# says: walls-disagree

from model import carve, read_settings, solve, write

asked = read_settings()
maze = carve(asked)
write(asked, [[bits | 8 for bits in row] for row in maze], solve(maze, asked))
