#include <stdlib.h>

static const int DR[] = {0, 1, 0, -1}, DC[] = {1, 0, -1, 0};
typedef struct Node { int r, c, moves; struct Node *parent; } Node;
static Node *todo[1 << 20];
static int count, gr, gc;

static void add(int r, int c, int moves, Node *parent) {
    *(todo[count++] = malloc(sizeof(Node))) = (Node){r, c, moves, parent};
}

static int estimate(Node *node) { return node->moves + abs(node->r - gr) + abs(node->c - gc); }

int solve(int rows, int cols, char **grid, int path[][2]) {
    char closed[64][64] = {{0}};
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            if (grid[r][c] == 'S') add(r, c, 0, NULL);
            if (grid[r][c] == 'E') gr = r, gc = c;
        }
    while (count > 0) {
        int best = 0;
        for (int i = 0; i < count; i++)
            if (estimate(todo[i]) < estimate(todo[best])) best = i;
        Node *node = todo[best];
        todo[best] = todo[--count];
        int r = node->r, c = node->c;
        if (r == gr && c == gc) {
            int length = node->moves + 1;
            for (Node *at = node; at != NULL; at = at->parent) path[at->moves][0] = at->r, path[at->moves][1] = at->c;
            return length;
        }
        if (closed[r][c]) continue;
        closed[r][c] = 1;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr >= 0 && nr < rows && nc >= 0 && nc < cols && grid[nr][nc] != '#') add(nr, nc, node->moves + 1, node);
        }
    }
    return 0;
}
