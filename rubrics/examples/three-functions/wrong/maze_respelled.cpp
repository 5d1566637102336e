// Respells all three names, and gives up at its first dead end.
// marks: 55 to 85
// says: function-name
#include "maze.h"

bool findMarker(char marker, char **maze, int height, int width, int &row, int &column) {
    for (row = 0; row < height; row++)
        for (column = 0; column < width; column++)
            if (maze[row][column] == marker) return true;
    row = column = -1;
    return false;
}

bool validSolution(const char *path, char **maze, int height, int width) {
    int row, column;
    findMarker('>', maze, height, width, row, column);
    for (; *path; path++) {
        row += (*path == 'S') - (*path == 'N');
        column += (*path == 'E') - (*path == 'W');
        if (column < 0 || std::string("+-|").find(maze[row][column]) != std::string::npos) return false;
    }
    return maze[row][column] == 'X';
}

std::string findPath(char **maze, int height, int width, char start, char end) {
    const int down[] = {-1, 0, 1, 0}, across[] = {0, 1, 0, -1};
    int row, column;
    std::string path;
    findMarker(start, maze, height, width, row, column);
    while (maze[row][column] != end) {
        maze[row][column] = '#';
        int way = 0;
        while (way < 4 && maze[row + down[way]][column + across[way]] != ' ' && maze[row + down[way]][column + across[way]] != end) way++;
        if (way == 4) return "no solution";
        row += down[way];
        column += across[way];
        path += "NESW"[way];
    }
    return path;
}
