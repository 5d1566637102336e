#include "maze.h"
// The directions 0 to 3 are right, down, left and up. A wall on each of those sides is 2, 4, 8 and 1.
auto drive(int rows, int cols) {
    SquareMaze maze;
    maze.makeMaze(cols, rows);
    std::vector<std::vector<int>> walls(rows, std::vector<int>(cols));
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < cols; x++)
            for (int way = 0; way < 4; way++) walls[y][x] |= !maze.canTravel(x, y, way) << (way + 1) % 4;
    return walls;
}
