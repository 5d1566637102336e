#pragma once
#include <string>
#include <vector>

class Grid {
public:
    std::vector<std::string> rows;
    bool isOpen(int row, int col) const;
    void print() const;
};
