// A search in C++ that takes the newest square, so its path is legal but not the shortest.
// marks: 70 to 90
// says: not-shortest
#include <deque>
#include <map>
#include <string>
#include <vector>

const char WALL = '#';  // rubric: maze.wall
const char START = 'S';  // rubric: maze.start
const char GOAL = 'E';  // rubric: maze.goal
const std::string MOVES = "four";  // rubric: maze.moves

using Square = std::pair<int, int>;

std::vector<Square> neighbours(const std::vector<std::string> &grid, Square square) {
    std::vector<Square> steps = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}, around;
    steps.resize(MOVES == "two" ? 2 : MOVES == "four" ? 4 : 8);
    for (Square step : steps) {
        std::size_t row = square.first + step.first, col = square.second + step.second;
        if (row < grid.size() && col < grid[row].size() && grid[row][col] != WALL)
            around.emplace_back(row, col);
    }
    return around;
}

std::vector<Square> solve(const std::vector<std::string> &grid) {  // rubric: parts.solve.function
    Square start;
    for (std::size_t row = 0; row < grid.size(); row++)
        if (grid[row].find(START) != std::string::npos)
            start = Square(row, grid[row].find(START));
    std::map<Square, Square> came_from = {{start, start}};
    for (std::deque<Square> queue = {start}; !queue.empty();) {
        Square square = queue.back();
        queue.pop_back();
        if (grid[square.first][square.second] == GOAL) {
            std::vector<Square> back = {square};
            while (back.back() != start)
                back.push_back(came_from[back.back()]);
            return {back.rbegin(), back.rend()};
        }
        for (Square next : neighbours(grid, square))
            if (came_from.emplace(next, square).second)
                queue.push_back(next);
    }
    return {};
}
