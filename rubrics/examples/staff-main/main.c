#include <stdio.h>
#include <stdlib.h>

#include "maze.h"

int main(int count, char **arguments) {
    maze_t maze;
    FILE *file = count > 1 ? fopen(arguments[1], "r") : NULL;
    if (!file || fscanf(file, "%d %d", &maze.width, &maze.height) != 2)
        return 1;
    maze.cells = calloc(maze.height, sizeof *maze.cells);
    for (int row = 0; row < maze.height; row++) {
        maze.cells[row] = calloc(maze.width + 1, 1);
        fgetc(file);
        for (int col = 0; col < maze.width; col++)
            if ((maze.cells[row][col] = fgetc(file)) == 'S')
                maze.start_row = row, maze.start_col = col;
    }
    int is_solved = solve_from(&maze, maze.start_row, maze.start_col);
    for (int row = 0; row < maze.height; row++)
        puts(maze.cells[row]);
    puts(is_solved ? "solved" : "unsolvable");
    return 0;
}
