// A model solution: breadth-first search.
import java.util.ArrayDeque;
import java.util.LinkedList;
import java.util.List;
import java.util.Queue;

class Solver {
    static final char WALL = '#';  // rubric: maze.wall
    static final char START = 'S';  // rubric: maze.start
    static final char GOAL = 'E';  // rubric: maze.goal
    static final String MOVES = "four";  // rubric: maze.moves

    static final int[][] STEPS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    static final int WAYS = MOVES.equals("two") ? 2 : MOVES.equals("four") ? 4 : 8;

    static List<int[]> solve(char[][] grid) {  // rubric: parts.solve.function
        int[][][] cameFrom = new int[grid.length][grid[0].length][];
        Queue<int[]> queue = new ArrayDeque<>();
        for (int row = 0; row < grid.length; row++) {
            int col = new String(grid[row]).indexOf(START);
            if (col >= 0) queue.add(new int[] {row, col});
        }
        while (!queue.isEmpty()) {
            int[] square = queue.remove();
            if (grid[square[0]][square[1]] == GOAL) return pathTo(square, cameFrom);
            for (int way = 0; way < WAYS; way++) {
                int row = square[0] + STEPS[way][0], col = square[1] + STEPS[way][1];
                if (row < 0 || row >= grid.length || col < 0 || col >= grid[0].length) continue;
                if (grid[row][col] != WALL && grid[row][col] != START && cameFrom[row][col] == null) {
                    cameFrom[row][col] = square;
                    queue.add(new int[] {row, col});
                }
            }
        }
        return null;
    }

    static List<int[]> pathTo(int[] goal, int[][][] cameFrom) {
        LinkedList<int[]> path = new LinkedList<>();
        for (int[] square = goal; square != null; square = cameFrom[square[0]][square[1]]) path.addFirst(square);
        return path;
    }
}
