#include "Grid.hpp"
#include <cstdio>

bool Grid::isOpen(int row, int col) const {
    return row >= 0 && row < (int)rows.size() && col >= 0 && col < (int)rows[0].size() && rows.at(row).at(col) == '*';
}

void Grid::print() const {
    for (auto &row : rows) std::puts(row.c_str());
}
