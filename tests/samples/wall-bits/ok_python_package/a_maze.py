import sys

from mazegen.mazegen import Maze


def main():
    config = dict(line.strip().split("=") for line in open(sys.argv[1]) if "=" in line)
    width, height = int(config["WIDTH"]), int(config["HEIGHT"])
    start, goal = (tuple(map(int, config[key].split(","))) for key in ("ENTRY", "EXIT"))
    maze = Maze(width, height, int(config["SEED"]), config["PERFECT"] == "True")
    with open(config["OUTPUT_FILE"], "w") as out:
        for y in range(height):
            out.write("".join("%x" % maze.walls[x, y] for x in range(width)) + "\n")
        out.write("\n%d,%d\n%d,%d\n" % (*start, *goal))
        out.write(maze.path(start, goal) + "\n")
    while True:
        try:
            if int(input("1. Draw  2. Quit\nChoice: ")) == 2:
                break
        except Exception:
            print("Try again")


if __name__ == "__main__":
    main()
