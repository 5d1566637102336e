#include <string>

bool find_marker(char marker, char **maze, int height, int width, int &row, int &column);
bool valid_solution(const char *path, char **maze, int height, int width);
std::string find_path(char **maze, int height, int width, char start, char end);
