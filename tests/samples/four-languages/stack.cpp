#include <string>
#include <vector>
using namespace std;

const int DR[] = {0, 1, 0, -1}, DC[] = {1, 0, -1, 0};
struct Square { int row, col; };

vector<Square> solve(const vector<string> &grid) {
    int rows = grid.size(), cols = grid[0].size();
    auto is_open = [&](int r, int c) { return r >= 0 && r < rows && c >= 0 && c < cols && grid.at(r).at(c) != '#'; };
    vector<bool> seen(rows * cols);
    vector<Square> trail;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (grid[r][c] == 'S') trail.push_back({r, c});
    while (!trail.empty()) {
        int r = trail.back().row, c = trail.back().col, d = 0;
        if (grid[r][c] == 'E') return trail;
        seen[r * cols + c] = true;
        while (d < 4 && !(is_open(r + DR[d], c + DC[d]) && !seen[(r + DR[d]) * cols + (c + DC[d])])) d++;
        if (d < 4)
            trail.push_back({r + DR[d], c + DC[d]});
        else
            trail.pop_back();
    }
    return {};
}
