from .mazegen import Maze
