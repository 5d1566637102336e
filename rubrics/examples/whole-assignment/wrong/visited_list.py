# Keeps its visited squares in a list.
# marks: 80
# says: inefficient
import model

DisjointSets = model.DisjointSets


def in_bounds(rows, cols, row, col):
    return model.in_bounds(rows, cols, row, col)


def solve(grid):
    waiting = [[(r, c)] for r, line in enumerate(grid) for c, symbol in enumerate(line) if symbol == "S"]
    visited = []
    for path in waiting:
        r, c = path[-1]
        if in_bounds(len(grid), len(grid[0]), r, c) and grid[r][c] != "#" and (r, c) not in visited:
            if grid[r][c] == "E":
                return path
            visited.append((r, c))
            waiting += [path + [(r + dr, c + dc)] for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))]
