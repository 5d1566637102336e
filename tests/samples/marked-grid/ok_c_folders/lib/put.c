#include <unistd.h>

void put_text(char const *text)
{
    while (*text)
        write(1, text++, 1);
}
