def walk(grid, r, c, path):
    rows, cols = len(grid), len(grid[0])
    if r < 0 or r >= rows or c < 0 or c >= cols or grid[r][c] == "#" or grid[r][c] == "x":
        return False
    path.append((r, c))
    if grid[r][c] == "E":
        return True
    grid[r][c] = "x"
    if walk(grid, r, c + 1, path) or walk(grid, r + 1, c, path) or walk(grid, r, c - 1, path) or walk(grid, r - 1, c, path):
        return True
    path.pop()
    return False


def solve(grid):
    path = []
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            if grid[r][c] == "S":
                return path if walk(grid, r, c, path) else None
