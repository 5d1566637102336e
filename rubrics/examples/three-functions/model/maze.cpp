#include "maze.h"

static bool is_open(char **maze, int height, int width, int row, int column) {
    bool is_inside = row >= 0 && column >= 0 && row < height && column < width;
    return is_inside && std::string("+-|").find(maze[row][column]) == std::string::npos;
}

static void move(char direction, int &row, int &column) {
    row += (direction == 'S') - (direction == 'N');
    column += (direction == 'E') - (direction == 'W');
}

bool find_marker(char marker, char **maze, int height, int width, int &row, int &column) {
    for (row = 0; row < height; row++)
        for (column = 0; column < width; column++)
            if (maze[row][column] == marker) return true;
    row = column = -1;
    return false;
}

bool valid_solution(const char *path, char **maze, int height, int width) {
    int row, column;
    if (!find_marker('>', maze, height, width, row, column)) return false;
    for (; *path; path++) {
        move(*path, row, column);
        if (!is_open(maze, height, width, row, column)) return false;
    }
    return maze[row][column] == 'X';
}

static bool search(char **maze, int height, int width, int row, int column, char end, std::string &path) {
    if (!is_open(maze, height, width, row, column) || maze[row][column] == '#') return false;
    if (maze[row][column] == end) return true;
    maze[row][column] = '#';
    for (char direction : std::string("NESW")) {
        int next_row = row, next_column = column;
        move(direction, next_row, next_column);
        path += direction;
        if (search(maze, height, width, next_row, next_column, end, path)) return true;
        path.pop_back();
    }
    return false;
}

std::string find_path(char **maze, int height, int width, char start, char end) {
    int row, column;
    std::string path;
    bool is_found = find_marker(start, maze, height, width, row, column) && search(maze, height, width, row, column, end, path);
    return is_found ? path : "no solution";
}
