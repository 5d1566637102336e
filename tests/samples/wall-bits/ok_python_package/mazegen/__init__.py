from .maze import Maze
