static int rows, cols, length;

static int walk(char **grid, int r, int c, int path[][2]) {
    if (r < 0 || r >= rows || c < 0 || c >= cols || grid[r][c] == '#' || grid[r][c] == 'x') return 0;
    if (length < rows * cols) path[length][0] = r, path[length][1] = c;
    length++;
    if (grid[r][c] == 'E') return 1;
    grid[r][c] = 'x';
    if (walk(grid, r, c + 1, path) || walk(grid, r + 1, c, path) || walk(grid, r, c - 1, path) || walk(grid, r - 1, c, path))
        return 1;
    length--;
    return 0;
}

int solve(int height, int width, char **grid, int path[][2]) {
    rows = height, cols = width, length = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (grid[r][c] == 'S') return walk(grid, r, c, path) ? length : 0;
    return 0;
}
