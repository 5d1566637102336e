// A method that always gives up, in a package of its own.
// marks: 0
// says: false-no-path

package homework;

public class Maze {
    public Maze(int[][] grid) {}

    public boolean traverse(int row, int col) {
        return false;
    }
}
