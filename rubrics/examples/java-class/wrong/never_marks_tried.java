// A search that does not mark where it has been.
// marks: 0 to 40
// says: no-visited-set

public class Maze {
    private static final int OPEN = 1, TRIED = 3, PATH = 7;
    private final int[][] grid;

    public Maze(int[][] grid) {
        this.grid = grid;
    }

    public boolean traverse(int row, int col) {
        if (row < 0 || row >= grid.length || col < 0 || col >= grid[row].length || grid[row][col] != OPEN) return false;
        boolean isFound = row == grid.length - 1 && col == grid[row].length - 1
            || traverse(row + 1, col) || traverse(row, col + 1) || traverse(row - 1, col) || traverse(row, col - 1);
        if (isFound) grid[row][col] = PATH;
        return isFound;
    }
}
