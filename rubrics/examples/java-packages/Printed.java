class Printed {
    // The course leaves the layout of print() free, so all but the maze's own symbols is dropped.
    static String by(algorithms.mazeGenerators.Maze maze) {
        var printed = new java.io.ByteArrayOutputStream();
        System.setOut(new java.io.PrintStream(printed, true));
        maze.print();
        return printed.toString().replaceAll("\u001B\\[[0-9;]*m|[^01SE\n]", "");
    }
}
