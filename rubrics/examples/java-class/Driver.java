import java.util.Scanner;

/** Gives the student's Maze a grid, and prints what traverse made of it. */
public class Driver {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int[][] grid = new int[input.nextInt()][input.nextInt()];
        for (int[] row : grid)
            for (int col = 0; col < row.length; col++) row[col] = input.nextInt();
        boolean isSolved = new Maze(grid).traverse(0, 0);
        for (int[] row : grid) {
            for (int square : row) System.out.print(square);
            System.out.println();
        }
        System.out.println("traverse returned " + isSolved);
    }
}
