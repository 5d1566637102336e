#include "dante.h"

int main(int ac, char **av)
{
    struct stat file;
    char *map;

    stat(av[1], &file);
    map = calloc(file.st_size + 1, 1);
    read(open(av[1], O_RDONLY), map, file.st_size);
    stride = strcspn(map, "\n") + 1;
    if (!build(map, file.st_size)) {
        write(2, "no solution found\n", 18);
        return 84;
    }
    put_text(map);
    return 0;
}
