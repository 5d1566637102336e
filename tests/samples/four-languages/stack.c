#include <stdlib.h>
#define IS_OPEN(r, c) (r >= 0 && r < rows && c >= 0 && c < cols && grid[r][c] != '#')

static const int DR[] = {0, 1, 0, -1}, DC[] = {1, 0, -1, 0};

int solve(int rows, int cols, char **grid, int trail[][2]) {
    char *seen = calloc(rows, cols);
    int depth = 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (grid[r][c] == 'S') trail[0][0] = r, trail[0][1] = c;
    while (depth > 0) {
        int r = trail[(depth - 1) % 4096][0], c = trail[(depth - 1) % 4096][1], d = 0;
        if (grid[r][c] == 'E') return depth;
        seen[r * cols + c] = 1;
        while (d < 4 && !(IS_OPEN(r + DR[d], c + DC[d]) && !seen[(r + DR[d]) * cols + (c + DC[d])])) d++;
        if (d < 4)
            trail[depth % 4096][0] = r + DR[d], trail[depth++ % 4096][1] = c + DC[d];
        else
            depth--;
    }
    return 0;
}
