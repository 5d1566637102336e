static int seen[2000][3], count;

static int has_seen(int r, int c) {
    for (int at = 0; at < count; at++)
        if (seen[at][0] == r && seen[at][1] == c) return 1;
    return 0;
}

static int trace(int at, int path[][2]) {
    int length = at > 0 ? trace(seen[at][2], path) : 0;
    path[length][0] = seen[at][0], path[length][1] = seen[at][1];
    return length + 1;
}

int solve(int rows, int cols, char **grid, int path[][2]) {
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (grid[r][c] == 'S') seen[0][0] = r, seen[0][1] = c, count = 1;
    for (int at = 0; at < count; at++) {
        if (grid[seen[at][0]][seen[at][1]] == 'E') return trace(at, path);
        for (int way = 0; way < 4; way++) {
            int r = seen[at][0] + (way == 0) - (way == 1), c = seen[at][1] + (way == 2) - (way == 3);
            if (r >= 0 && r < rows && c >= 0 && c < cols && grid[r][c] != '#' && !has_seen(r, c))
                seen[count][0] = r, seen[count][1] = c, seen[count++][2] = at;
        }
    }
    return 0;
}
