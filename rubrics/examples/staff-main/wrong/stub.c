// A function that always gives up, with a test of its own left in.
// marks: 0
// says: false-no-path

#include "maze.h"

int solve_from(maze_t *maze, int row, int col) { return 0; }

int main(void) { return solve_from(0, 0, 0); }
