#include <algorithm>
#include <string>
#include <vector>

using Path = std::vector<std::pair<int, int>>;

Path solve(std::vector<std::string> grid) {
    int rows = grid.size(), cols = grid[0].size();
    Path seen;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (grid[r][c] == 'S') seen.push_back({r, c});
    std::vector<Path> paths = {seen};
    for (size_t at = 0; at < paths.size(); at++) {
        if (grid[seen[at].first][seen[at].second] == 'E') return paths[at];
        for (int way = 0; way < 4; way++) {
            int r = seen[at].first + (way == 0) - (way == 1), c = seen[at].second + (way == 2) - (way == 3);
            if (r < 0 || r >= rows || c < 0 || c >= cols || grid[r][c] == '#') continue;
            if (std::find(seen.begin(), seen.end(), std::make_pair(r, c)) != seen.end()) continue;
            seen.push_back({r, c});
            paths.push_back(paths[at]);
            paths.back().push_back({r, c});
        }
    }
    return {};
}
