#include "grid.hpp"
#include <cstdio>
#include <map>

using Square = std::pair<int, int>;

int main(int, char **argv) {
    Grid grid;
    char line[4096];
    std::printf("Loading %s...\n", argv[1]);
    for (FILE *file = std::fopen(argv[1], "r"); std::fscanf(file, "%4095s", line) == 1;) grid.rows.push_back(line);
    grid.print();
    std::map<Square, Square> before;
    std::vector<Square> stack;
    if (grid.isOpen(0, 0)) stack.push_back(before[{0, 0}]);
    while (!stack.empty()) {
        auto [row, col] = stack.back();
        stack.pop_back();
        for (Square next : {Square{row - 1, col}, {row, col - 1}, {row + 1, col}, {row, col + 1}})
            if (grid.isOpen(next.first, next.second) && !before.contains(next)) {
                before[next] = {row, col};
                stack.push_back(next);
            }
    }
    Square at{grid.rows.size() - 1, grid.rows[0].size() - 1};
    if (before.contains(at)) {
        for (; grid.rows[at.first][at.second] != 'o'; at = before.at(at)) grid.rows[at.first][at.second] = 'o';
        std::puts("Solved:");
        grid.print();
    } else {
        std::puts("no solution found");
    }
    for (int choice = 0; choice != 2; std::scanf("%d", &choice)) std::puts("1) Solve another  2) Quit");
}
