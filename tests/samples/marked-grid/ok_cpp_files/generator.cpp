#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

int width, height;
vector<string> maze;
mt19937 dice(random_device{}());

void dig(int row, int col) {
    vector<pair<int, int>> ways = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    shuffle(ways.begin(), ways.end(), dice);
    maze[row][col] = '*';
    for (auto [down, right] : ways) {
        int r = row + 2 * down, c = col + 2 * right;
        if (r < 0 || c < 0 || r >= height || c >= width || maze[r][c] == '*') continue;
        maze[row + down][col + right] = '*';
        dig(r, c);
    }
}

int main(int argc, char **argv) {
    width = stoi(argv[1]);
    height = stoi(argv[2]);
    maze.assign(height, string(width, 'X'));
    dig(0, 0);
    if (width % 2 == 0 && height % 2 == 0) maze[height - 1][width - 2] = '*';
    maze[height - 1][width - 1] = '*';
    for (const string &row : maze) cout << row << endl;
    return 0;
}
