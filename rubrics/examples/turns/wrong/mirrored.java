// A walker that writes L for right and R for left.
// marks: 55 to 70
// says: through-wall

import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;

public class Main {
    static final int[][] HEADINGS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

    public static void main(String[] arguments) throws Exception {
        System.out.println("[INFO] Reading the maze from " + arguments[1]);
        List<String> rows = Files.readAllLines(Paths.get(arguments[1]));
        int row = 0, col = 0, heading = 0, run = 0;
        while (rows.get(row).charAt(0) == '#') row++;
        StringBuilder moves = new StringBuilder();
        while (col < rows.get(0).length() - 1) {
            // One hand stays on the wall: right, then ahead, then left, then back.
            for (int turn : new int[] {1, 0, 3, 2}) {
                int[] step = HEADINGS[(heading + turn) % 4];
                if (col + step[1] < 0 || rows.get(row + step[0]).charAt(col + step[1]) == '#') continue;
                if (turn != 0) {
                    moves.append(run > 0 ? run + "F " : "").append(new String[] {"", "L ", "2R ", "R "}[turn]);
                    run = 0;
                }
                heading = (heading + turn) % 4;
                row += step[0];
                col += step[1];
                run++;
                break;
            }
        }
        System.out.println("[INFO] Path: " + moves + run + "F");
        System.out.println("[INFO] End of the run");
    }
}
