// A solution that leaves out its last move.
// marks: 84 to 94
// says: wrong-path
#include "maze.h"
#include <algorithm>
#include <numeric>
#include <random>
#include "dsets.h"
void SquareMaze::makeMaze(int width, int height) {
    w = width, h = height, wall.assign(2 * w * h, true);
    std::vector<int> order(2 * w * h);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), std::mt19937(std::random_device()()));
    DisjointSets sets;
    sets.addelements(w * h);
    for (int it : order) {
        int a = it / 2, b = a + (it % 2 ? w : 1);
        if (b >= w * h || (it % 2 == 0 && b % w == 0) || sets.find(a) == sets.find(b)) continue;
        sets.setunion(a, b), wall[it] = false;
    }
}
bool SquareMaze::canTravel(int x, int y, int dir) const {
    if (dir >= 2) return (dir == 2 ? x-- : y--) > 0 && canTravel(x, y, dir - 2);
    return (dir ? y + 1 < h : x + 1 < w) && !wall[2 * (y * w + x) + dir];
}
void SquareMaze::setWall(int x, int y, int dir, bool exists) { wall[2 * (y * w + x) + dir] = exists; }
std::vector<int> SquareMaze::solveMaze() {
    int step[] = {1, w, -1, -w};
    std::vector<int> far(w * h, -1), by(w * h), todo{0}, path;
    far[0] = 0;
    for (size_t i = 0; i < todo.size(); i++)
        for (int d = 0, at = todo[i]; d < 4; d++)
            if (canTravel(at % w, at / w, d) && far[at + step[d]] < 0)
                far[at + step[d]] = far[at] + 1, by[at + step[d]] = d, todo.push_back(at + step[d]);
    for (int at = std::max_element(far.end() - w, far.end()) - far.begin(); at; at -= step[by[at]]) path.push_back(by[at]);
    std::reverse(path.begin(), path.end());
    path.pop_back();
    return path;
}
