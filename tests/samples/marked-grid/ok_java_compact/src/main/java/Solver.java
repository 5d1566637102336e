char[][] maze;
Set<List<Integer>> seen = new HashSet<>();
Properties symbols = new Properties();

boolean walk(int row, int col) {
    if (row < 0 || col < 0 || row >= maze.length || col >= maze[0].length) return false;
    if (maze[row][col] != symbols.getProperty("open").charAt(0) || !seen.add(List.of(row, col))) return false;
    boolean found = row == maze.length - 1 && col == maze[0].length - 1
        || walk(row + 1, col) || walk(row, col + 1) || walk(row - 1, col) || walk(row, col - 1);
    if (found) maze[row][col] = symbols.getProperty("mark").charAt(0);
    return found;
}

void main(String[] args) throws IOException {
    symbols.load(getClass().getResourceAsStream("/symbols.properties"));
    maze = Files.readAllLines(Path.of(args[0])).stream().map(String::toCharArray).toArray(char[][]::new);
    if (!walk(0, 0)) IO.println("no solution found");
    else for (char[] row : maze) IO.println(new String(row));
}
