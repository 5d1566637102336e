// A model solution: breadth-first search, one level at a time.
class Solution {
    static final int WALL = 1;  // rubric: maze.wall

    public int shortestPathBinaryMatrix(int[][] grid) {  // rubric: parts.path.function
        List<int[]> level = new ArrayList<>();
        enter(grid, 0, 0, level);
        for (int squares = 1; !level.isEmpty(); squares++) {
            List<int[]> next = new ArrayList<>();
            for (int[] from : level) {
                if (Math.min(from[0], from[1]) == grid.length - 1) return squares;
                for (int way = 0; way < 9; way++) enter(grid, from[0] + way / 3 - 1, from[1] + way % 3 - 1, next);
            }
            level = next;
        }
        return -1;
    }

    private static void enter(int[][] grid, int row, int col, List<int[]> level) {
        if (Math.min(row, col) < 0 || Math.max(row, col) >= grid.length || grid[row][col] == WALL) return;
        grid[row][col] = WALL;
        level.add(new int[] {row, col});
    }
}
