#ifndef MAZE_H
#define MAZE_H

typedef struct {
    int width, height, start_row, start_col;
    char **cells;
} maze_t;

/* Marks a path from (row, col) to E with '*', and the other squares that it tries with '~'. 0 if there is none. */
int solve_from(maze_t *maze, int row, int col);

#endif
