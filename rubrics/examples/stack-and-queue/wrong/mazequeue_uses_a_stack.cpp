// A stack where a queue is asked for.
// marks: 76
// says: not-breadth-first
#include <stack>
#include <string>
using namespace std;
bool pathExists(string maze[], int nRows, int nCols, int sr, int sc, int er, int ec) {
    stack<pair<int, int>> todo;
    todo.push({sr, sc});
    maze[sr][sc] = '#';
    while (!todo.empty()) {
        auto [r, c] = todo.top();
        todo.pop();
        if (r == er && c == ec) return true;
        for (auto [a, b] : {pair{r, c + 1}, {r + 1, c}, {r, c - 1}, {r - 1, c}})
            if (maze[a][b] == '.') maze[a][b] = '#', todo.push({a, b});
    }
    return false;
}
