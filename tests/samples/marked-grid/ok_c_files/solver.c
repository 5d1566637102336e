#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *rows[500];
int w, h;

int walk(int y, int x)
{
    if (y < 0 || y >= h || x < 0 || x >= w || rows[y][x] != '*')
        return 0;
    rows[y][x] = 'o';
    if (y == h - 1 && x == w - 1)
        return 1;
    if (walk(y, x + 1) || walk(y + 1, x) || walk(y, x - 1) || walk(y - 1, x))
        return 1;
    rows[y][x] = '-';
    return 0;
}

int main(int ac, char **av)
{
    FILE *f = fopen(av[1], "r");
    char *text = calloc(100000, 1);

    fread(text, 1, 99999, f);
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
        rows[h++] = line;
    w = strlen(rows[0]);
    if (!walk(0, 0)) {
        printf("no solution found\n");
        return 0;
    }
    for (int y = 0; y < h; y++) {
        for (int x = 0; x < w; x++)
            putchar(rows[y][x] == '-' ? '*' : rows[y][x]);
        if (y < h - 1)
            putchar('\n');
    }
    free(text);
    return 0;
}
