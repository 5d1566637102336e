# Marks the start, and goes no further.
# marks: 0
import model

if __name__ == "__main__":
    print(model.MAZE.replace("\n.", "\nX"))
