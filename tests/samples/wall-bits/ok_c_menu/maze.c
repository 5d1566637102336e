#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int DX[] = {0, 1, 0, -1}, DY[] = {-1, 0, 1, 0};
static int width, height, walls[100][100], distance[100][100];

static void open_wall(int x, int y, int way)
{
    walls[y][x] &= ~(1 << way);
    walls[y + DY[way]][x + DX[way]] &= ~(1 << (way + 2) % 4);
}

static void carve(int x, int y)
{
    for (int tries = 0, way = rand() % 4; tries < 4; tries++, way = (way + 1) % 4) {
        int nx = x + DX[way], ny = y + DY[way];
        if (nx >= 0 && ny >= 0 && nx < width && ny < height && walls[ny][nx] == 15) {
            open_wall(x, y, way);
            carve(nx, ny);
        }
    }
}

static void measure(int x, int y, int far)
{
    if (distance[y][x] && distance[y][x] <= far)
        return;
    distance[y][x] = far;
    for (int way = 0; way < 4; way++)
        if (!(walls[y][x] >> way & 1))
            measure(x + DX[way], y + DY[way], far + 1);
}

int main(int argc, char **argv)
{
    char name[100], perfect[10];
    int x, y, gx, gy, seed;
    FILE *file = fopen(argv[1], "r");

    fscanf(file, "WIDTH=%d HEIGHT=%d ENTRY=%d,%d EXIT=%d,%d OUTPUT_FILE=%99s PERFECT=%9s SEED=%d",
           &width, &height, &x, &y, &gx, &gy, name, perfect, &seed);
    srand(seed);
    for (int at = 0; at < width * height; at++)
        walls[at / width][at % width] = 15;
    carve(0, 0);
    for (int more = strcmp(perfect, "True") ? 12 : 0; more > 0; more--) {
        int y = rand() % height, x = rand() % (width - 1);
        open_wall(x, y, 1);
    }
    measure(gx, gy, 1);
    file = fopen(name, "w");
    for (int at = 0; at < width * height; at++)
        fprintf(file, at % width + 1 < width ? "%X" : "%X\n", walls[at / width][at % width]);
    fprintf(file, "\n%d,%d\n%d,%d\n", x, y, gx, gy);
    for (int way = 0; distance[y][x] > 1; way = (way + 1) % 4)
        if (!(walls[y][x] >> way & 1) && distance[y + DY[way]][x + DX[way]] < distance[y][x]) {
            fputc("NESW"[way], file);
            x += DX[way];
            y += DY[way];
        }
    fclose(file);
    system("clear");
    do
        printf("Press q to quit.\n");
    while (getchar() != 'q');
    return 0;
}
