# Keeps the other hand on the wall.
# marks: 75 to 80
# says: leaves-wall
import model

if __name__ == "__main__":
    model.walk([list(line) for line in model.MAZE.split()], -1)
