DR = [0, 1, 0, -1]
DC = [1, 0, -1, 0]


def solve(grid):
    rows, cols = len(grid), len(grid[0])
    seen = [[False] * cols for _ in range(rows)]
    todo, before = [], []
    for r in range(rows):
        for c in range(cols):
            if grid[r][c] == "S":
                todo.append((r, c))
                before.append(-1)
    seen[todo[0][0]][todo[0][1]] = True
    head = 0
    while head < len(todo):
        r, c = todo[head]
        if grid[r][c] == "E":
            path, at = [], head
            while at >= 0:
                path.insert(0, todo[at])
                at = before[at]
            return path
        for d in range(4):
            nr, nc = r + DR[d], c + DC[d]
            if nr >= 0 and nr < rows and nc >= 0 and nc < cols and grid[nr][nc] != "#" and not seen[nr][nc]:
                seen[nr][nc] = True
                todo.append((nr, nc))
                before.append(head)
        head += 1
    return None
