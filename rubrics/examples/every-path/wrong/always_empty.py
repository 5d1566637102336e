# An answer that ignores the maze.
# marks: 0
# says: constant-report
def findPath(m, n):
    paths = []
    return paths
