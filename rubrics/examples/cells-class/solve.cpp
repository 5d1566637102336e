#include "maze.h"
// Gives the student's maze our walls, and then asks for its solution.
auto drive(int **walls, int rows, int cols) {
    SquareMaze maze;
    maze.makeMaze(cols, rows);
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < cols; x++) maze.setWall(x, y, 0, walls[y][x] & 2), maze.setWall(x, y, 1, walls[y][x] & 4);
    std::string path;
    for (int way : maze.solveMaze()) path += "RDLU"[way & 3];
    return path;
}
