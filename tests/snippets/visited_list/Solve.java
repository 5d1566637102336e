import java.util.*;

class Solve {
    static List<List<Integer>> solve(char[][] grid) {
        List<List<Integer>> seen = new ArrayList<>();
        for (int r = 0; r < grid.length; r++)
            for (int c = 0; c < grid[r].length; c++)
                if (grid[r][c] == 'S') seen.add(Arrays.asList(r, c));
        List<List<List<Integer>>> paths = new ArrayList<>();
        paths.add(new ArrayList<>(seen));
        for (int at = 0; at < seen.size(); at++) {
            if (grid[seen.get(at).get(0)][seen.get(at).get(1)] == 'E') return paths.get(at);
            for (int[] way : new int[][] {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                int r = seen.get(at).get(0) + way[0], c = seen.get(at).get(1) + way[1];
                if (r < 0 || r >= grid.length || c < 0 || c >= grid[0].length || grid[r][c] == '#') continue;
                if (seen.contains(Arrays.asList(r, c))) continue;
                seen.add(Arrays.asList(r, c));
                paths.add(new ArrayList<>(paths.get(at)));
                paths.get(paths.size() - 1).add(Arrays.asList(r, c));
            }
        }
        return null;
    }
}
