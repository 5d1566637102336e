#include <string>
#include <vector>

typedef std::vector<std::vector<int>> Path;

bool walk(std::vector<std::string> &grid, int r, int c, Path &path) {
    int rows = grid.size(), cols = grid[0].size();
    if (r < 0 || r >= rows || c < 0 || c >= cols || grid.at(r)[c] == '#' || grid[r][c] == 'x') return false;
    path.push_back({r, c});
    if (grid[r][c] == 'E') return true;
    grid[r][c] = 'x';
    if (walk(grid, r, c + 1, path) || walk(grid, r + 1, c, path) || walk(grid, r, c - 1, path) || walk(grid, r - 1, c, path))
        return true;
    path.pop_back();
    return false;
}

Path solve(std::vector<std::string> grid) {
    Path path;
    for (int r = 0; r < (int)grid.size(); r++)
        for (int c = 0; c < (int)grid[0].size(); c++)
            if (grid[r][c] == 'S') return walk(grid, r, c, path) ? path : Path();
    return path;
}
