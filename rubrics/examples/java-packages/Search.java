import algorithms.mazeGenerators.*;
import algorithms.search.*;
class Search {
    static String drive(int rows, int cols) throws Exception {
        Maze maze = new MyMazeGenerator().generate(rows, cols);
        showMaze(Printed.by(maze));
        return new STUDENT().solve(new SearchableMaze(maze)).getSolutionPath().toString();
    }
}
