import java.util.*;

class Solver {
    static final int[] DR = {0, 1, 0, -1}, DC = {1, 0, -1, 0};

    static List<int[]> solve(char[][] grid) {
        int rows = grid.length, cols = grid[0].length;
        boolean[][] seen = new boolean[rows][cols];
        List<int[]> todo = new ArrayList<>(), path = new ArrayList<>();
        List<Integer> before = new ArrayList<>(List.of(-1));
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++)
                if (grid[r][c] == 'S') todo.add(new int[] {r, c});
        seen[todo.get(0)[0]][todo.get(0)[1]] = true;
        for (int head = 0; head < todo.size(); head++) {
            int r = todo.get(head)[0], c = todo.get(head)[1];
            if (grid[r][c] == 'E') {
                for (int at = head; at >= 0; at = before.get(at)) path.add(0, todo.get(at));
                return path;
            }
            for (int d = 0; d < 4; d++) {
                int nr = r + DR[d], nc = c + DC[d];
                if (nr >= 0 && nr < rows && nc >= 0 && nc < cols && grid[nr][nc] != '#' && !seen[nr][nc]) {
                    seen[nr][nc] = true;
                    todo.add(new int[] {nr, nc});
                    before.add(head);
                }
            }
        }
        return null;
    }
}
