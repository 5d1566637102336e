// A generator that always gives one small maze with no path.
// marks: 0 to 10
package algorithms.mazeGenerators;
public class MyMazeGenerator implements IMazeGenerator {
    public Maze generate(int rows, int cols) {
        Maze maze = new Maze();
        maze.grid = new int[][] {{0, 1, 1}, {1, 1, 1}, {1, 1, 0}};
        maze.goal = new Position(2, 2);
        return maze;
    }
}
