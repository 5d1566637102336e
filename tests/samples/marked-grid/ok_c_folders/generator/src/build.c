#include "dante.h"

static char *at(maze_t *maze, int y, int x)
{
    return maze->map + y * (maze->width + 1) + x;
}

void build(maze_t *maze, int perfect)
{
    memset(maze->map, 'X', (maze->width + 1) * maze->height);
    for (int y = 0; y < maze->height; y++)
        *at(maze, y, maze->width) = y + 1 < maze->height ? '\n' : 0;
    for (int y = 0; y < maze->height; y += 2)
        for (int x = 0; x < maze->width; x += 2) {
            int up = y > 0 && (x == 0 || rand() % 2);
            *at(maze, y, x) = '*';
            if (up || (!perfect && y > 0 && rand() % 4 == 0))
                *at(maze, y - 1, x) = '*';
            if (!up && x > 0)
                *at(maze, y, x - 1) = '*';
        }
    *at(maze, maze->height - 1, maze->width - 1) = '*';
    *at(maze, (maze->height - 1) / 2 * 2, maze->width - 1) = '*';
}
