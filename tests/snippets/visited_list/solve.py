def solve(grid):
    paths = [[(r, c)] for r, row in enumerate(grid) for c, symbol in enumerate(row) if symbol == "S"]
    seen = [paths[0][0]]
    for path in paths:
        r, c = path[-1]
        if grid[r][c] == "E":
            return path
        for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if 0 <= nr < len(grid) and 0 <= nc < len(grid[0]) and grid[nr][nc] != "#" and (nr, nc) not in seen:
                seen.append((nr, nc))
                paths.append([*path, (nr, nc)])
    return None
