# An answer that ignores the grid.
# marks: 0


class Solution:
    def shortestPathBinaryMatrix(self, grid):
        return -1
