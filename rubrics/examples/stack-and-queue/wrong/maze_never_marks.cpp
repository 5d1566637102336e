// A recursion that never marks a square as visited.
// marks: 62 to 75
// says: no-visited-set
#include <string>
using namespace std;
bool pathExists(string maze[], int nRows, int nCols, int sr, int sc, int er, int ec) {
    if (maze[sr][sc] != '.') return false;
    if (sr == er && sc == ec) return true;
    return pathExists(maze, nRows, nCols, sr, sc + 1, er, ec) || pathExists(maze, nRows, nCols, sr + 1, sc, er, ec)
        || pathExists(maze, nRows, nCols, sr, sc - 1, er, ec) || pathExists(maze, nRows, nCols, sr - 1, sc, er, ec);
}
