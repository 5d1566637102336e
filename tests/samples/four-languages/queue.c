#include <stdlib.h>

static const int DR[] = {0, 1, 0, -1}, DC[] = {1, 0, -1, 0};
struct item { int r, c, before, moves; };

int solve(int rows, int cols, char **grid, int path[][2]) {
    char seen[64][64] = {{0}};
    struct item *todo = malloc(sizeof *todo);
    int count = 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (grid[r][c] == 'S') todo[0] = (struct item){r, c, -1, 0};
    seen[todo[0].r][todo[0].c] = 1;
    for (int head = 0; head < count; head++) {
        int r = todo[head].r, c = todo[head].c;
        if (grid[r][c] == 'E') {
            int length = todo[head].moves + 1;
            for (int at = head; at >= 0; at = todo[at].before) {
                path[todo[at].moves][0] = todo[at].r;
                path[todo[at].moves][1] = todo[at].c;
            }
            return length;
        }
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr >= 0 && nr < rows && nc >= 0 && nc < cols && grid[nr][nc] != '#' && !seen[nr][nc]) {
                seen[nr][nc] = 1;
                todo = realloc(todo, (count + 1) * sizeof *todo);
                todo[count++] = (struct item){nr, nc, head, todo[head].moves + 1};
            }
        }
    }
    return 0;
}
