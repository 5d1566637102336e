import random

SIDES = {"N": (0, -1, 1), "E": (1, 0, 2), "S": (0, 1, 4), "W": (-1, 0, 8)}
BACK = {"N": "S", "S": "N", "E": "W", "W": "E"}
BADGE = ["# # ###", "# #   #", "### ###", "  # #  ", "  # ###"]


class Maze:
    def __init__(self, width, height, seed, perfect):
        random.seed(seed)
        left, top = (width - 7) // 2, (height - 5) // 2
        closed = {(left + x, top + y) for y, row in enumerate(BADGE) for x, it in enumerate(row) if it == "#"}
        self.walls = {(x, y): 15 for y in range(height) for x in range(width)}
        group = {cell: cell for cell in self.walls if cell not in closed}

        def root(cell):
            while group[cell] != cell:
                cell = group[cell]
            return cell

        doors = [(cell, way) for cell in group for way in "ES" if self.beyond(cell, way) in group]
        random.shuffle(doors)
        for cell, way in doors:
            other = self.beyond(cell, way)
            if root(cell) != root(other) or (not perfect and random.random() < 0.15):
                group[root(cell)] = root(other)
                self.walls[cell] -= SIDES[way][2]
                self.walls[other] -= SIDES[BACK[way]][2]

    def beyond(self, cell, way):
        return cell[0] + SIDES[way][0], cell[1] + SIDES[way][1]

    def path(self, start, goal):
        found, todo = {start: ""}, [start]
        while todo:
            cell = todo.pop(0)
            for way, (_, _, bit) in SIDES.items():
                if not self.walls[cell] & bit and self.beyond(cell, way) not in found:
                    found[self.beyond(cell, way)] = found[cell] + way
                    todo.append(self.beyond(cell, way))
        return found[goal]


if __name__ == "__main__":
    print(Maze(15, 11, 1, True).path((0, 0), (14, 10)))
