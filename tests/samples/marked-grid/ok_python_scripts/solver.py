import argparse
import tkinter

parser = argparse.ArgumentParser()
parser.add_argument("source")
maze = [list(row) for row in open(parser.parse_args().source).read().split()]
paths = [[(0, 0)]] if maze[0][0] == "*" else []
seen = {(0, 0)}
for path in paths:
    y, x = path[-1]
    if (y, x) == (len(maze) - 1, len(maze[0]) - 1):
        for y, x in path:
            maze[y][x] = "\033[32mo\033[0m"
        print("\n".join(map("".join, maze)))
        break
    for near in ((y + 1, x), (y, x + 1), (y - 1, x), (y, x - 1)):
        if near not in seen and 0 <= near[0] < len(maze) and 0 <= near[1] < len(maze[0]) and maze[near[0]][near[1]] == "*":
            seen.add(near)
            paths.append(path + [near])
else:
    print("no solution found")
tkinter.Tk().mainloop()
while input("Type q to quit: ") != "q":
    pass
