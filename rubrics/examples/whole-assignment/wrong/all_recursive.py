# Finds a set by recursion, respells its search, goes depth first, and lets index -1 wrap round.
# marks: 45 to 75
# says: function-name, not-shortest
def in_bounds(rows, cols, row, col):
    return 0 <= row < rows and 0 <= col < cols


class DisjointSets:
    def __init__(self, count):
        self.parents = list(range(count))

    def find(self, item):
        return item if self.parents[item] == item else self.find(self.parents[item])

    def union(self, one, other):
        self.parents[self.find(one)] = self.find(other)


def Solve(grid):
    seen = set()

    def onward(row, col):
        if row >= len(grid) or col >= len(grid[0]) or grid[row][col] == "#" or (row, col) in seen:
            return []
        seen.add((row, col))
        if grid[row][col] == "E":
            return [(row, col)]
        for near in ((row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1)):
            rest = onward(*near)
            if rest:
                return [(row, col), *rest]
        return []

    start = next((row, line.index("S")) for row, line in enumerate(grid) if "S" in line)
    return onward(*start) or [start]
