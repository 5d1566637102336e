// A search that takes the newest square, and not the oldest.
// marks: 70 to 94
// says: not-shortest

#include <cstdio>
#include <deque>
#include <vector>

int main() {
    int rows, cols;
    if (std::scanf("%d %d", &rows, &cols) != 2)
        return 1;
    std::vector<char> maze(rows * cols);
    std::vector<int> before(rows * cols, -1);
    std::deque<int> waiting;
    for (int at = 0; at < rows * cols; at++)
        if (std::scanf(" %c", &maze[at]) == 1 && maze[at] == 'S')
            waiting.push_back(before[at] = at);
    while (!waiting.empty() && maze[waiting.front()] != 'F') {
        int at = waiting.front();
        waiting.pop_front();
        for (int next : {at - cols, at + cols, at % cols > 0 ? at - 1 : -1, at % cols + 1 < cols ? at + 1 : -1})
            if (next >= 0 && next < rows * cols && maze[next] != '#' && before[next] < 0) {
                before[next] = at;
                waiting.push_front(next);
            }
    }
    if (waiting.empty())
        return std::puts("There is no path.") < 0;
    for (int at = before[waiting.front()]; maze[at] != 'S'; at = before[at])
        maze[at] = '*';
    std::printf("%d %d\n", rows, cols);
    for (int row = 0; row < rows; row++)
        std::printf("%.*s\n", cols, &maze[row * cols]);
}
