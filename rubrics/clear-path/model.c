// A model solution: breadth-first search, which turns each square into a wall as it is queued.
static const int WALL = 1;  // rubric: maze.wall

struct visit {
    int row, col, squares;
};

int shortestPathBinaryMatrix(int **grid, int gridSize, int *gridColSize) {  // rubric: parts.path.function
    struct visit *queue = malloc(gridSize * gridColSize[0] * sizeof *queue);
    int queued = 0, answer = -1;
    if (grid[0][0] != WALL)
        queue[queued++] = (struct visit){0, 0, 1};
    grid[0][0] = WALL;
    for (int next = 0; next < queued && answer < 0; next++) {
        struct visit here = queue[next];
        if (here.row == gridSize - 1 && here.col == gridSize - 1)
            answer = here.squares;
        for (int way = 0; way < 9; way++) {
            int row = here.row + way / 3 - 1, col = here.col + way % 3 - 1;
            if (row >= 0 && row < gridSize && col >= 0 && col < gridSize && grid[row][col] != WALL) {
                grid[row][col] = WALL;
                queue[queued++] = (struct visit){row, col, here.squares + 1};
            }
        }
    }
    free(queue);
    return answer;
}
