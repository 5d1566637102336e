#include "dante.h"

int build(char *map, int size)
{
    int *from = calloc(size, sizeof(int));
    int *queue = calloc(size, sizeof(int));
    int steps[4] = {1, stride, -1, -stride};
    int tail = map[0] == '*';

    from[0] = tail;
    for (int head = 0; head < tail; head++)
        for (int i = 0; i < 4; i++) {
            int next = queue[head] + steps[i];
            if (next >= 0 && next < size && map[next] == '*' && !from[next]) {
                from[next] = queue[head] + 1;
                queue[tail++] = next;
            }
        }
    if (!from[size - 1])
        return 0;
    for (int at = size - 1; at > 0; at = from[at] - 1)
        map[at] = 'o';
    map[0] = 'o';
    return 1;
}
