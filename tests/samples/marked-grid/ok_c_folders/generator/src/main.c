#include "dante.h"

int main(int ac, char **av)
{
    maze_t maze = {atoi(av[1]), atoi(av[2]), NULL};

    maze.map = malloc((maze.width + 1) * maze.height);
    srand((unsigned long)maze.map >> 12);
    build(&maze, ac == 4);
    put_text(maze.map);
    return 0;
}
