// A search that leaves its dead ends marked as path.
// marks: 70 to 92
// says: keeps-dead-ends

#include "maze.h"

int solve_from(maze_t *maze, int row, int col) {
    char *square = &maze->cells[row][col];
    char was = *square;
    if (was != ' ' && was != 'S')
        return was == 'E';
    *square = '*';
    int is_found = solve_from(maze, row, col - 1) || solve_from(maze, row, col + 1) ||
                   solve_from(maze, row - 1, col) || solve_from(maze, row + 1, col);
    *square = was == 'S' ? 'S' : '*';
    return is_found;
}
