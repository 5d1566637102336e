#include <vector>
using namespace std;

const int DR[] = {0, 1, 0, -1}, DC[] = {1, 0, -1, 0};

vector<pair<int, int>> solve(vector<vector<char>> &grid) {
    int rows = grid.size(), cols = grid[0].size();
    vector<vector<bool>> seen(rows, vector<bool>(cols));
    vector<pair<int, int>> todo, path;
    vector<int> before = {-1};
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (grid[r][c] == 'S') todo.push_back({r, c});
    seen[todo[0].first][todo[0].second] = true;
    for (int head = 0; head < (int)todo.size(); head++) {
        auto [r, c] = todo[head];
        if (grid[r][c] == 'E') {
            for (int at = head; at >= 0; at = before[at]) path.insert(path.begin(), todo[at]);
            return path;
        }
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr >= 0 && nr < rows && nc >= 0 && nc < cols && grid.at(nr).at(nc) != '#' && !seen[nr][nc]) {
                seen[nr][nc] = true;
                todo.push_back({nr, nc});
                before.push_back(head);
            }
        }
    }
    return {};
}
