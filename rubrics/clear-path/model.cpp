// A model solution: breadth-first search, one level at a time.
const int WALL = 1;  // rubric: maze.wall

class Solution {
public:
    int shortestPathBinaryMatrix(vector<vector<int>> &grid) {  // rubric: parts.path.function
        const pair<int, int> goal(grid.size() - 1, grid.size() - 1);
        vector<pair<int, int>> level;
        enter(grid, 0, 0, level);
        for (int squares = 1; !level.empty(); squares++) {
            if (count(level.begin(), level.end(), goal))
                return squares;
            vector<pair<int, int>> next;
            for (pair<int, int> from : level)
                for (int way = 0; way < 9; way++)
                    enter(grid, from.first + way / 3 - 1, from.second + way % 3 - 1, next);
            level.swap(next);
        }
        return -1;
    }

private:
    static void enter(vector<vector<int>> &grid, size_t row, size_t col, vector<pair<int, int>> &level) {
        if (row < grid.size() && col < grid.size() && grid[row][col] != WALL) {
            grid[row][col] = WALL;
            level.emplace_back(row, col);
        }
    }
};
