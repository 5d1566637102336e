import java.io.*;
import java.util.*;

public class Mazes {
    static final int[] DX = {0, 1, 0, -1}, DY = {-1, 0, 1, 0};

    public static void main(String[] args) throws IOException {
        Properties asked = new Properties();
        asked.load(new FileReader(args[0]));
        int width = Integer.parseInt(asked.getProperty("WIDTH")), height = Integer.parseInt(asked.getProperty("HEIGHT"));
        Random random = new Random(Long.parseLong(asked.getProperty("SEED")));
        int[] walls = new int[width * height];
        Arrays.fill(walls, 15);
        // A random walk that opens a wall whenever it meets a new cell.
        for (int x = 0, y = 0, left = walls.length - 1; left > 0; ) {
            int way = random.nextInt(4), nx = x + DX[way], ny = y + DY[way];
            if (nx < 0 || ny < 0 || nx >= width || ny >= height) continue;
            if (walls[ny * width + nx] == 15) {
                walls[y * width + x] -= 1 << way;
                walls[ny * width + nx] -= 1 << (way + 2) % 4;
                left--;
            }
            x = nx;
            y = ny;
        }
        String[] paths = new String[walls.length];
        Deque<Integer> queue = new ArrayDeque<>(Arrays.asList(cell(asked.getProperty("ENTRY"), width)));
        paths[queue.peek()] = "";
        while (!queue.isEmpty()) {
            int at = queue.poll();
            for (int way = 0; way < 4; way++) {
                int next = at + DX[way] + DY[way] * width;
                if ((walls[at] >> way & 1) == 0 && paths[next] == null) {
                    paths[next] = paths[at] + "NESW".charAt(way);
                    queue.add(next);
                }
            }
        }
        try (PrintWriter out = new PrintWriter(asked.getProperty("OUTPUT_FILE"))) {
            for (int at = 0; at < walls.length; at++) out.printf((at + 1) % width == 0 ? "%x\r\n" : "%x", walls[at]);
            out.printf("\r\n%s\r\n%s\r\n", asked.getProperty("ENTRY"), asked.getProperty("EXIT"));
            out.println(paths[cell(asked.getProperty("EXIT"), width)]);
        }
        new javax.swing.JFrame("Maze").setVisible(true);
    }

    static int cell(String text, int width) {
        return Integer.parseInt(text.split(",")[0]) + Integer.parseInt(text.split(",")[1]) * width;
    }
}
