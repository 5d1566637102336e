package maze;

import java.nio.file.*;
import java.util.logging.Logger;
import maze.model.Grid;

public class Solver {
    static boolean search(Grid grid, int row, int col) {
        if (!grid.holds(row, col, '*')) return false;
        grid.squares[row][col] = '.';
        boolean found = row == grid.squares.length - 1 && col == grid.squares[0].length - 1
            || search(grid, row - 1, col) || search(grid, row, col - 1) || search(grid, row + 1, col) || search(grid, row, col + 1);
        if (found) grid.squares[row][col] = 'o';
        return found;
    }

    public static void main(String[] args) throws Exception {
        Logger.getLogger("solver").info("No path has been cached, so one is searched for");
        Grid grid = new Grid(Files.lines(Paths.get(args[0])).map(String::toCharArray).toArray(char[][]::new));
        if (search(grid, 0, 0)) grid.print();
        else System.out.println("no solution found");
    }
}
