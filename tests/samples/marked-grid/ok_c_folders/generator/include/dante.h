#include <stdlib.h>
#include <string.h>
#include "put.h"

typedef struct { int width, height; char *map; } maze_t;
void build(maze_t *maze, int perfect);
