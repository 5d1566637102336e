import java.util.Stack;

public class Explorer {
    private final Stack<int[]> path = new Stack<>();

    private boolean walk(char[][] grid, int r, int c) {
        int rows = grid.length, cols = grid[0].length;
        if (r < 0 || r >= rows || c < 0 || c >= cols || grid[r][c] == '#' || grid[r][c] == 'x') return false;
        path.push(new int[] {r, c});
        if (grid[r][c] == 'E') return true;
        grid[r][c] = 'x';
        if (walk(grid, r, c + 1) || walk(grid, r + 1, c) || walk(grid, r, c - 1) || walk(grid, r - 1, c))
            return true;
        path.pop();
        return false;
    }

    public int[][] solve(char[][] grid) {
        for (int r = 0; r < grid.length; r++)
            for (int c = 0; c < grid[0].length; c++)
                if (grid[r][c] == 'S') return walk(grid, r, c) ? path.toArray(new int[0][]) : null;
        return null;
    }
}
