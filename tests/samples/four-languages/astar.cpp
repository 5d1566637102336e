#include <array>
#include <cstdlib>
#include <vector>
using namespace std;

const int DR[] = {0, 1, 0, -1}, DC[] = {1, 0, -1, 0};
struct Node { int r, c, moves; Node *parent; };

class Finder {
    int gr = 0, gc = 0;
    int estimate(Node *node) const { return node->moves + abs(node->r - gr) + abs(node->c - gc); }

public:
    vector<array<int, 2>> find(vector<vector<char>> grid) {
        int rows = grid.size(), cols = grid[0].size();
        vector<vector<int>> closed(rows, vector<int>(cols));
        vector<Node *> todo;
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++) {
                if (grid[r][c] == 'S') todo.push_back(new Node{r, c, 0, nullptr});
                if (grid[r][c] == 'E') gr = r, gc = c;
            }
        while (!todo.empty()) {
            size_t best = 0;
            for (size_t i = 0; i < todo.size(); i++)
                if (estimate(todo[i]) < estimate(todo[best])) best = i;
            Node *node = todo[best];
            todo[best] = todo.back();
            todo.pop_back();
            int r = node->r, c = node->c;
            if (r == gr && c == gc) {
                vector<array<int, 2>> path;
                for (Node *at = node; at != NULL; at = at->parent) path.insert(path.begin(), {at->r, at->c});
                return path;
            }
            if (closed[r][c]) continue;
            closed[r][c] = 1;
            for (int d = 0; d < 4; d++) {
                int nr = r + DR[d], nc = c + DC[d];
                if (nr >= 0 && nr < rows && nc >= 0 && nc < cols && grid.at(nr)[nc] != '#')
                    todo.push_back(new Node{nr, nc, node->moves + 1, node});
            }
        }
        return {};
    }
};

vector<array<int, 2>> solve(vector<vector<char>> grid) { return Finder().find(grid); }
