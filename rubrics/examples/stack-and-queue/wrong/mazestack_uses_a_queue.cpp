// A queue where a stack is asked for.
// marks: 76
// says: not-depth-first
#include <queue>
#include <string>
using namespace std;
bool pathExists(string maze[], int nRows, int nCols, int sr, int sc, int er, int ec) {
    queue<pair<int, int>> todo;
    todo.push({sr, sc});
    maze[sr][sc] = '#';
    while (!todo.empty()) {
        auto [r, c] = todo.front();
        todo.pop();
        if (r == er && c == ec) return true;
        for (auto [a, b] : {pair{r, c + 1}, {r + 1, c}, {r, c - 1}, {r - 1, c}})
            if (maze[a][b] == '.') maze[a][b] = '#', todo.push({a, b});
    }
    return false;
}
