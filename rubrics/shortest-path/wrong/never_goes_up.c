// A search in C that never moves up.
// marks: 45 to 80
// says: stops-early
#include <stdlib.h>
#include <string.h>

static const char WALL = '#';  // rubric: maze.wall
static const char START = 'S';  // rubric: maze.start
static const char GOAL = 'E';  // rubric: maze.goal
static const char *const MOVES = "four";  // rubric: maze.moves

static const int STEPS[8][2] = {{0, 1}, {1, 0}, {0, -1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};

struct visit {
    int row, col, came_from, moves;
};

int solve(int rows, int cols, char **grid, int path[][2]) {  // rubric: parts.solve.function
    int ways = strcmp(MOVES, "two") == 0 ? 2 : strcmp(MOVES, "four") == 0 ? 4 : 8;
    struct visit *queue = calloc(rows * cols, sizeof *queue);
    int queued = 0, length = 0;
    for (int row = 0; row < rows; row++)
        if (strchr(grid[row], START))
            queue[queued++] = (struct visit){row, (int)(strchr(grid[row], START) - grid[row]), -1, 0};

    for (int next = 0; next < queued && length == 0; next++) {
        struct visit here = queue[next];
        for (int way = 0; way < ways && length == 0; way++) {
            int row = here.row + STEPS[way][0], col = here.col + STEPS[way][1];
            if (row < 0 || row >= rows || col < 0 || col >= cols || grid[row][col] == WALL || grid[row][col] == START)
                continue;
            queue[queued++] = (struct visit){row, col, next, here.moves + 1};
            if (grid[row][col] == GOAL)
                length = here.moves + 2;
            grid[row][col] = WALL;
        }
    }
    for (int at = queued - 1; length > 0 && at >= 0; at = queue[at].came_from) {
        path[queue[at].moves][0] = queue[at].row;
        path[queue[at].moves][1] = queue[at].col;
    }
    free(queue);
    return length;
}
