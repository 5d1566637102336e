// A search that never tries the square above.
// marks: 20 to 85
// says: false-no-path

#include "maze.h"

int solve_from(maze_t *maze, int row, int col) {
    char *square = &maze->cells[row][col];
    char was = *square;
    if (was != ' ' && was != 'S')
        return was == 'E';
    *square = '*';
    int is_found = solve_from(maze, row, col - 1) || solve_from(maze, row, col + 1) ||
                   solve_from(maze, row + 1, col);
    *square = was == 'S' ? 'S' : is_found ? '*' : '~';
    return is_found;
}
