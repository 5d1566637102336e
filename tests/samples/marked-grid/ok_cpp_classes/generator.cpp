#include "grid.hpp"
#include <random>

int main(int, char **argv) {
    int width = std::stoi(argv[1]), height = std::stoi(argv[2]);
    std::random_device device;
    Grid grid{std::vector<std::string>(height, std::string(width, 'X'))};
    // Sidewinder.
    for (int row = 0; row < height; row += 2)
        for (int col = 0, first = 0; col < width; col += 2) {
            grid.rows[row][col] = '*';
            if (col + 2 < width && (row == 0 || device() % 2)) {
                grid.rows[row][col + 1] = '*';
            } else if (row > 0) {
                grid.rows[row - 1][first + device() % ((col - first) / 2 + 1) * 2] = '*';
                first = col + 2;
            }
        }
    grid.rows[height - 1][width - 1] = grid.rows[(height - 1) / 2 * 2][width - 1] = '*';
    grid.print();
}
