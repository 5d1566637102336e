DR = [0, 1, 0, -1]
DC = [1, 0, -1, 0]


class Node:
    def __init__(self, r, c, moves, parent):
        self.r, self.c, self.moves, self.parent = r, c, moves, parent


def solve(grid):
    rows, cols = len(grid), len(grid[0])
    closed = [[False] * cols for _ in range(rows)]
    for r in range(rows):
        for c in range(cols):
            if grid[r][c] == "S":
                todo = [Node(r, c, 0, None)]
            if grid[r][c] == "E":
                gr, gc = r, c
    while todo:
        best = 0
        for i in range(len(todo)):
            if todo[i].moves + abs(todo[i].r - gr) + abs(todo[i].c - gc) < todo[best].moves + abs(todo[best].r - gr) + abs(todo[best].c - gc):
                best = i
        node = todo[best]
        todo[best] = todo[-1]
        todo.pop()
        r, c = node.r, node.c
        if r == gr and c == gc:
            path, at = [], node
            while at is not None:
                path.insert(0, (at.r, at.c))
                at = at.parent
            return path
        if closed[r][c]:
            continue
        closed[r][c] = True
        for d in range(4):
            nr, nc = r + DR[d], c + DC[d]
            if nr >= 0 and nr < rows and nc >= 0 and nc < cols and grid[nr][nc] != "#":
                todo.append(Node(nr, nc, node.moves + 1, node))
    return None
