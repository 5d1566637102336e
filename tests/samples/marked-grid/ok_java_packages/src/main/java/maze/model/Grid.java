package maze.model;

public class Grid {
    public final char[][] squares;

    public Grid(char[][] squares) {
        this.squares = squares;
    }

    public boolean holds(int row, int col, char wanted) {
        return row >= 0 && col >= 0 && row < squares.length && col < squares[0].length && squares[row][col] == wanted;
    }

    public void print() {
        for (char[] row : squares) System.out.println(new String(row).replace('.', '*'));
    }
}
