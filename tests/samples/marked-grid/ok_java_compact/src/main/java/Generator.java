import module java.base;

char[][] maze;

void dig(int row, int col) {
    List<int[]> ways = Arrays.asList(new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}});
    Collections.shuffle(ways);
    maze[row][col] = '*';
    for (int[] way : ways) {
        int r = row + 2 * way[0], c = col + 2 * way[1];
        if (r < 0 || c < 0 || r >= maze.length || c >= maze[0].length || maze[r][c] == '*') continue;
        maze[row + way[0]][col + way[1]] = '*';
        dig(r, c);
    }
}

void main(String[] args) {
    int width = Integer.parseInt(args[0]), height = Integer.parseInt(args[1]);
    maze = new char[height][width];
    for (char[] row : maze) Arrays.fill(row, 'X');
    dig(0, 0);
    if (width % 2 == 0 && height % 2 == 0) maze[height - 1][width - 2] = '*';
    maze[height - 1][width - 1] = '*';
    for (char[] row : maze) IO.println(new String(row));
}
