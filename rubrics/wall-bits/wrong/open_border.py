# A border with a gap, and ends that are written y first.
# marks: 92
# says: open-border, wrong-ends

from model import carve, read_settings, solve, write

asked = read_settings()
maze = carve(asked)
path = solve(maze, asked)
maze[0][0] &= ~1
turned = {end: ",".join(asked[end].split(",")[::-1]) for end in ("ENTRY", "EXIT")}
write({**asked, **turned}, maze, path)
