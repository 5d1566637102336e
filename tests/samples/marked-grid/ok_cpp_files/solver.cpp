#include <fstream>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

vector<string> maze;
vector<vector<bool>> seen;

bool walk(int row, int col) {
    int rows = maze.size(), cols = maze[0].size();
    if (row < 0 || col < 0 || row >= rows || col >= cols || maze[row][col] != '*' || seen[row][col]) return false;
    seen[row][col] = true;
    bool found = (row == rows - 1 && col == cols - 1) || walk(row + 1, col) || walk(row, col + 1)
        || walk(row - 1, col) || walk(row, col - 1);
    if (found) maze[row][col] = 'o';
    return found;
}

int main(int argc, char **argv) {
    ifstream file(argv[1]);
    for (string line; getline(file, line);) maze.push_back(line);
    seen.assign(maze.size(), vector<bool>(maze[0].size()));
    if (!walk(0, 0)) {
        cout << "no solution found" << endl;
        return 0;
    }
    for (const string &row : maze) cout << row << endl;
    return 0;
}
