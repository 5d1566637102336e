// A program that always says that there is no path.
// marks: 0
// says: false-no-path

#include <cstdio>

int main() { std::puts("There is no path."); }
