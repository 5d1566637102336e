package mazegrade;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.Set;

/** Counts a run's steps, records its squares, and writes the report however the run ends. */
public final class Watch extends Thread {
    private static final int MOST_SITES = 1 << 12, MOST_TOUCHES = 30000, BUCKETS = 1 << 16;
    private static final int MOST_VISITS = 20000, FURTHEST_VISIT = 10000;
    /** A run that is out of steps takes this many more, to show which loop it is in. */
    private static final int LAST_STEPS = 5000;
    /** A grid may have a border, or a newline on each row. */
    private static final int SLACK = 2;
    /** The parts of a square's name, as the rewriter numbers them. */
    private static final int ROW = 0, COL = 1, COL_OF_KEPT_ROW = 2, FACTOR = 3, OTHER_FACTOR = 4, OFFSET = 5;

    private static final long mostSteps, mostIdleSteps, mostRereads;
    private static final int rows, cols;
    /** The steps that are left before the run must get somewhere, and those that are left in all after them. */
    private static long stepsLeft, laterSteps;
    private static long rereads;
    private static boolean hasStalled, hasReported;
    private static int statement, returned, lastSteps;
    private static int[] turns = new int[MOST_SITES];
    private static final long[] searched = new long[MOST_SITES];

    private static final long[][] indexes = new long[MOST_SITES][];
    private static final int[] indexesSeen = new int[MOST_SITES];
    /** Each has its site, its caller's site, the row, the column, 1 if it wrote, and how many times it came there. */
    private static final int[][] touches = new int[MOST_TOUCHES][];
    private static int[][] buckets = new int[BUCKETS][];
    private static final int[][] visits = new int[MOST_VISITS][];
    private static int touchCount, visitCount;
    private static String maze;
    static final StringBuilder values = new StringBuilder();
    /** Given up at the end, so that a run which filled the memory can still be reported. */
    private static byte[] reserve = new byte[4 << 20];

    static {
        String[] budget = Start.setting("MAZEGRADE_BUDGET").split(" ");
        mostSteps = laterSteps = Long.parseLong(budget[0]);
        mostIdleSteps = Long.parseLong(budget[1]);
        mostRereads = Long.parseLong(budget[2]);
        rows = Integer.parseInt(budget[3]);
        cols = Integer.parseInt(budget[4]);
        advance();
    }

    @Override
    public void run() {
        report(null, 0);
    }

    public static void step(int site) {
        if (--stepsLeft >= 0) return;
        boolean isIdle = hasStalled || touchCount > 0 && laterSteps > 0;
        turns[site % MOST_SITES]++;
        if (++lastSteps >= LAST_STEPS) stop(isIdle ? "stalled" : "steps", site);
    }

    public static int caller() {
        return statement;
    }

    public static void at(int site) {
        statement = site;
    }

    public static void leave(int site, int caller) {
        if (caller == 0) returned = site;
        statement = site;
    }

    public static Error leftOut(int number) {
        return stop("left_out", number);
    }

    /** A set finds an item without looking through the rest. */
    public static <Items> Items searched(int site, Items items) {
        if (items instanceof Collection && !(items instanceof Set)) searched[site % MOST_SITES] += ((Collection<?>) items).size();
        return items;
    }

    // An index keeps its own type, since that may choose among a method's overloads.
    public static int index(int site, int part, int writes, int caller, int index) {
        note(site, part, writes, caller, index);
        return index;
    }

    public static long index(int site, int part, int writes, int caller, long index) {
        note(site, part, writes, caller, index);
        return index;
    }

    public static short index(int site, int part, int writes, int caller, short index) {
        note(site, part, writes, caller, index);
        return index;
    }

    public static byte index(int site, int part, int writes, int caller, byte index) {
        note(site, part, writes, caller, index);
        return index;
    }

    public static <Key> Key index(int site, int part, int writes, int caller, Key key) {
        if (key instanceof Integer) note(site, part, writes, caller, (Integer) key);
        return key;
    }

    public static char index(int site, int part, int writes, int caller, char key) {
        return key;
    }

    public static float index(int site, int part, int writes, int caller, float key) {
        return key;
    }

    public static double index(int site, int part, int writes, int caller, double key) {
        return key;
    }

    /** For drivers. */
    public static synchronized void visit(int row, int col) {
        if (visitCount < MOST_VISITS && Math.abs(row) < FURTHEST_VISIT && Math.abs(col) < FURTHEST_VISIT) {
            visits[visitCount] = new int[] {row, col};
            visitCount++;
        }
    }

    /** For drivers. */
    public static void showMaze(String drawing) {
        maze = drawing;
        forgetSquares();
    }

    static synchronized void forgetSquares() {
        if (touchCount > 0) buckets = new int[BUCKETS][];
        touchCount = visitCount = statement = returned = 0;
        advance();
    }

    /** The run has got somewhere, so it may go on for as long again. */
    private static void advance() {
        long all = Math.max(stepsLeft, 0) + laterSteps;
        stepsLeft = Math.min(all, mostIdleSteps);
        laterSteps = all - stepsLeft;
        if (lastSteps > 0) turns = new int[MOST_SITES];
        rereads = lastSteps = 0;
        hasStalled = false;
    }

    private static synchronized void note(int site, int part, int writes, int caller, long index) {
        int slot = site % MOST_SITES;
        if (indexes[slot] == null) indexes[slot] = new long[OFFSET + 1];
        long[] parts = indexes[slot];
        parts[part] = index;
        int seen = indexesSeen[slot] |= 1 << part;
        if (part == COL_OF_KEPT_ROW) {
            touch(site, caller, writes, parts[ROW], index);
        } else if (seen == (1 << ROW | 1 << COL)) {
            touch(site, caller, writes, parts[ROW], parts[COL]);
        } else if (seen == (1 << FACTOR | 1 << OTHER_FACTOR | 1 << OFFSET)) {
            touch(site, caller, writes, rowAmong(parts[FACTOR], parts[OTHER_FACTOR]), parts[OFFSET]);
        } else {
            return;
        }
        indexesSeen[slot] = 0;
    }

    /** Of the two factors of {@code row * cols + col}, the one that is not the length of a row. */
    private static long rowAmong(long one, long other) {
        if (one == cols || other == cols) return one == cols ? other : one;
        if (one == rows || other == rows) return one == rows ? other : one;
        return Math.min(one, other);
    }

    private static void touch(int site, int caller, int writes, long row, long col) {
        long furthest = Math.max(rows, cols) + SLACK;
        if (Math.abs(row) > furthest || Math.abs(col) > furthest) return;
        int bucket = (int) ((((site * 31 + caller) * 8191 + row) * 8191 + col) * 2654435761L) >>> 16;
        for (; buckets[bucket] != null; bucket = (bucket + 1) % BUCKETS) {
            int[] known = buckets[bucket];
            if (known[0] == site && known[1] == caller && known[2] == row && known[3] == col) {
                known[4] |= writes;
                known[5]++;
                rereads = writes > 0 ? 0 : rereads + 1;
                if (rereads > mostRereads) {
                    hasStalled = true;
                    stepsLeft = 0;
                }
                return;
            }
        }
        if (touchCount < MOST_TOUCHES) {
            touches[touchCount] = buckets[bucket] = new int[] {site, caller, (int) row, (int) col, writes, 1};
            touchCount++;
        }
        advance();
    }

    /** Writes the report, and ends the run in a way that no {@code catch} sees. {@code why} is null if all went well. */
    static Error stop(String why, int number) {
        report(why, number);
        System.out.flush();
        Runtime.getRuntime().halt(0);
        return new Error();
    }

    static synchronized void report(String stop, int number) {
        if (hasReported) return;
        reserve = null;
        StringBuilder json = new StringBuilder("{\"values\":[").append(values).append("],\"maze\":");
        Json.write(json, maze, 0);
        if (stop != null) json.append(",\"stop\":{\"").append(stop).append("\":").append(number).append('}');
        list(json.append(",\"returned\":").append(returned).append(",\"visits\":"), visits, visitCount);
        list(json.append(",\"touches\":"), touches, touchCount);
        long items = 0;
        int busiest = 0;
        for (int site = 0; site < MOST_SITES; site++) {
            items += searched[site];
            if (searched[site] > searched[busiest]) busiest = site;
        }
        json.append(",\"work\":[").append(mostSteps - stepsLeft - laterSteps).append(',').append(items);
        json.append(',').append(busiest).append(']');
        int[][] taken = new int[MOST_SITES][];
        int takenCount = 0;
        for (int site = 0; site < MOST_SITES; site++) if (turns[site] > 0) taken[takenCount++] = new int[] {site, turns[site]};
        list(json.append(",\"turns\":"), taken, takenCount);
        try (OutputStream file = new FileOutputStream(".mazegrade-report")) {
            file.write(json.append('}').toString().getBytes("UTF-8"));
            hasReported = true;
        } catch (IOException noRoom) {
            // The grader finds no report, and looks at the disk.
        }
    }

    private static void list(StringBuilder json, int[][] items, int count) {
        json.append('[');
        for (int at = 0; at < count; at++) {
            json.append(at > 0 ? ",[" : "[").append(items[at][0]);
            for (int place = 1; place < items[at].length; place++) json.append(',').append(items[at][place]);
            json.append(']');
        }
        json.append(']');
    }
}
