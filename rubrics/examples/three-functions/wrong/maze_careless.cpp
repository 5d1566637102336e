// Leaves a missing marker's place unset, lets a solution cross hedges, and makes up a path where there is none.
// marks: 84 to 88
// says: wrong-result
#include "maze.h"

bool find_marker(char marker, char **maze, int height, int width, int &row, int &column) {
    for (row = 0; row < height; row++)
        for (column = 0; column < width; column++)
            if (maze[row][column] == marker) return true;
    return false;
}

bool valid_solution(const char *path, char **maze, int height, int width) {
    int row, column;
    find_marker('>', maze, height, width, row, column);
    for (; *path && column >= 0; path++) {
        row += (*path == 'S') - (*path == 'N');
        column += (*path == 'E') - (*path == 'W');
    }
    return column >= 0 && maze[row][column] == 'X';
}

static std::string onward(char **maze, int row, int column, char end) {
    if (maze[row][column] == end) return "!";
    if (maze[row][column] != ' ' && maze[row][column] != '>') return "";
    maze[row][column] = '#';
    for (int way = 0; way < 4; way++) {
        std::string rest = onward(maze, row + (way == 2) - (way == 0), column + (way == 1) - (way == 3), end);
        if (!rest.empty()) return "NESW"[way] + rest;
    }
    return "";
}

std::string find_path(char **maze, int height, int width, char start, char end) {
    int row, column;
    find_marker(start, maze, height, width, row, column);
    std::string path = onward(maze, row, column, end);
    return path.substr(0, path.size() - 1) + (path.empty() ? "N" : "");
}
