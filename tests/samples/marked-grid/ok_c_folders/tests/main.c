#include <criterion/criterion.h>

int main(void) { return 0; }
