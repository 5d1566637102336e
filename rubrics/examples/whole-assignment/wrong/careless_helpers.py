# Lets an index be one too large, and joins items in place of their sets.
# marks: 79 to 83
# says: wrong-result, test-failed
import model


def in_bounds(rows, cols, row, col):
    return 0 <= row <= rows and 0 <= col <= cols


class DisjointSets(model.DisjointSets):
    def union(self, one, other):
        self.parents[one] = other


def solve(grid):
    return model.solve(grid)
