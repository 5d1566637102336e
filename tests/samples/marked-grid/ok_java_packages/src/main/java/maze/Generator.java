package maze;

import java.util.*;
import maze.model.Grid;

public class Generator {
    static void carve(Grid grid, int row, int col) {
        grid.squares[row][col] = '*';
        List<int[]> steps = new ArrayList<>(Arrays.asList(new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}));
        Collections.shuffle(steps);
        for (int[] step : steps) {
            if (grid.holds(row + 2 * step[0], col + 2 * step[1], 'X')) {
                grid.squares[row + step[0]][col + step[1]] = '*';
                carve(grid, row + 2 * step[0], col + 2 * step[1]);
            }
        }
    }

    public static void main(String[] args) {
        int width = Integer.parseInt(args[0]), height = Integer.parseInt(args[1]);
        Grid grid = new Grid(new char[height][width]);
        for (char[] row : grid.squares) Arrays.fill(row, 'X');
        carve(grid, 0, 0);
        grid.squares[height - 1][width - 1] = grid.squares[(height - 1) / 2 * 2][width - 1] = '*';
        grid.print();
    }
}
