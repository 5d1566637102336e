#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int w, h;
char g[200][200];

void dig(int y, int x)
{
    int d[4][2] = {{0, 2}, {2, 0}, {0, -2}, {-2, 0}};
    int first = rand() % 4, turn = rand() % 2 ? 1 : 3;

    g[y][x] = '*';
    for (int i = 0; i < 4; i++) {
        int *s = d[(first + i * turn) % 4];
        int ny = y + s[0], nx = x + s[1];
        if (ny >= 0 && ny < h && nx >= 0 && nx < w && g[ny][nx] == 'X') {
            g[(y + ny) / 2][(x + nx) / 2] = '*';
            dig(ny, nx);
        }
    }
}

int main(int ac, char **av)
{
    if (ac < 3)
        return 84;
    w = atoi(av[1]);
    h = atoi(av[2]);
    srand(time(NULL));
    memset(g, 'X', sizeof g);
    dig(0, 0);
    if (h % 2 == 0 || w % 2 == 0) {
        g[h - 1][w - 1] = '*';
        g[h - 1][(w - 1) / 2 * 2] = '*';
    }
    for (int y = 0; y < h; y++)
        printf(y + 1 < h ? "%.*s\n" : "%.*s", w, g[y]);
    return 0;
}
