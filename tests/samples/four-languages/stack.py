DR = [0, 1, 0, -1]
DC = [1, 0, -1, 0]


def is_open(grid, r, c):
    rows, cols = len(grid), len(grid[0])
    return r >= 0 and r < rows and c >= 0 and c < cols and grid[r][c] != "#"


def solve(grid):
    cols = len(grid[0])
    seen = [False] * (len(grid) * cols)
    trail = [(r, c) for r in range(len(grid)) for c in range(cols) if grid[r][c] == "S"]
    while trail:
        r, c = trail[-1]
        if grid[r][c] == "E":
            return trail
        seen[r * cols + c] = True
        d = 0
        while d < 4 and not (is_open(grid, r + DR[d], c + DC[d]) and not seen[(r + DR[d]) * cols + (c + DC[d])]):
            d += 1
        if d < 4:
            trail.append((r + DR[d], c + DC[d]))
        else:
            trail.pop()
    return None
