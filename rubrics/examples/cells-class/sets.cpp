#include "dsets.h"
// Joins the cells that no wall parts, and says which of them are joined to the first.
auto drive(int **walls, int rows, int cols) {
    DisjointSets sets;
    sets.addelements(rows * cols);
    for (int cell = 0; cell < rows * cols; cell++) {
        if (!(walls[cell / cols][cell % cols] & 2)) sets.setunion(cell, cell + 1);
        if (!(walls[cell / cols][cell % cols] & 4)) sets.setunion(cell, cell + cols);
    }
    std::vector<int> joined;
    for (int cell = 0; cell < rows * cols; cell++) joined.push_back(sets.find(cell) == sets.find(0));
    return joined;
}
