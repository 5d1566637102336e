package course.mazes;

import java.util.LinkedList;
import java.util.List;

public class Trail {
    static final int[] DR = {0, 1, 0, -1}, DC = {1, 0, -1, 0};

    static boolean isOpen(String[] grid, int r, int c) {
        int rows = grid.length, cols = grid[0].length();
        return r >= 0 && r < rows && c >= 0 && c < cols && grid[r].charAt(c) != '#';
    }

    public static List<int[]> solve(String[] grid) {
        int cols = grid[0].length();
        boolean[] seen = new boolean[grid.length * cols];
        LinkedList<int[]> trail = new LinkedList<>();
        for (int r = 0; r < grid.length; r++)
            for (int c = 0; c < cols; c++)
                if (grid[r].charAt(c) == 'S') trail.add(new int[] {r, c});
        while (!trail.isEmpty()) {
            int r = trail.getLast()[0], c = trail.getLast()[1], d = 0;
            if (grid[r].charAt(c) == 'E') return trail;
            seen[r * cols + c] = true;
            while (d < 4 && !(isOpen(grid, r + DR[d], c + DC[d]) && !seen[(r + DR[d]) * cols + (c + DC[d])])) d++;
            if (d < 4)
                trail.add(new int[] {r + DR[d], c + DC[d]});
            else
                trail.removeLast();
        }
        return null;
    }
}
