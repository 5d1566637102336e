import java.util.*;

class AStar {
    static final int[] DR = {0, 1, 0, -1}, DC = {1, 0, -1, 0};
    int gr, gc;

    class Node {
        final int r, c, moves;
        final Node parent;

        Node(int r, int c, int moves, Node parent) { this.r = r; this.c = c; this.moves = moves; this.parent = parent; }

        int estimate() { return moves + Math.abs(r - gr) + Math.abs(c - gc); }
    }

    List<int[]> solve(char[][] grid) {
        int rows = grid.length, cols = grid[0].length;
        boolean[][] closed = new boolean[rows][cols];
        List<Node> todo = new ArrayList<>();
        for (int r = 0; r < rows; r++) {
            char[] row = grid[r];
            for (int c = 0; c < cols; c++) {
                if (row[c] == 'S') todo.add(new Node(r, c, 0, null));
                if (row[c] == 'E') { gr = r; gc = c; }
            }
        }
        while (!todo.isEmpty()) {
            int best = 0;
            for (int i = 0; i < todo.size(); i++)
                if (todo.get(i).estimate() < todo.get(best).estimate()) best = i;
            Node node = todo.get(best);
            todo.set(best, todo.get(todo.size() - 1));
            todo.remove(todo.size() - 1);
            int r = node.r, c = node.c;
            if (r == gr && c == gc) {
                List<int[]> path = new ArrayList<>();
                for (Node at = node; at != null; at = at.parent) path.add(0, new int[] {at.r, at.c});
                return path;
            }
            if (closed[r][c]) continue;
            closed[r][c] = true;
            for (int d = 0; d < 4; d++) {
                int nr = r + DR[d], nc = c + DC[d];
                if (nr >= 0 && nr < rows && nc >= 0 && nc < cols && grid[nr][nc] != '#') todo.add(new Node(nr, nc, node.moves + 1, node));
            }
        }
        return null;
    }
}
