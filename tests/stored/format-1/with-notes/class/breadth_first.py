# BFS always gives the shortest path so I used that instead of the stack
import random
from collections import deque


def mazeGen(rows, cols):
    H, W = (rows - 1) | 1, (cols - 1) | 1
    g = [[" "] * W for _ in range(H)]
    for y in range(0, H, 2):
        g[y] = ["-"] * W
    for y in range(1, H, 2):
        g[y][-1] = "|"
        for x in range(0, W - 1, 2):
            if y > 1 and (not x or random.random() < 0.5):
                g[y][x], g[y - 1][x + 1], g[y + 1][x] = "|", " ", "+"
                g[y - 1][x] = "+" if x and g[y - 1][x - 1] == "-" else "|"
    for y in range(0, H, 2):
        g[y][-1] = "+" if g[y][-2] == "-" else "|"
    xs = list(range(W - 1)) + [W - 2] * (cols - W) + [W - 1]
    ys = list(range(H - 1)) + [H - 2] * (rows - H) + [H - 1]
    g = [[g[y][x] for x in xs] for y in ys]
    g[1][0] = "@"
    g[random.randrange(1, H - 2, 2)][random.randrange(1, W, 2)] = "#"
    return "\n".join(map("".join, g))


def createMazeMatrix(s, rows, cols):
    return list(map(list, s.splitlines()))


def traverseMaze(g):
    q = deque([(1, 1, "N")])
    seen = {(1, 1)}
    n = 0
    while q:
        y, x, p = q.popleft()
        if g[y][x] == "#":
            break
        n += 1
        for ny, nx, d in (y + 1, x, "E"), (y, x + 1, "N"):
            if g[ny][nx] in " #" and (ny, nx) not in seen:
                seen.add((ny, nx))
                q.append((ny, nx, p + d))
    b = sum(r.count(" ") for r in g)
    print(f"maze dimensions: ({len(g)}x{len(g[0])})")
    print(f"found # at coords: ({y}, {x}) path: {p}")
    print(f"total searches: ({n}/{b}) {n / b:.4%} of maze")


if __name__ == "__main__":
    s = mazeGen(35, 49)
    print(s)
    traverseMaze(createMazeMatrix(s, 35, 49))
