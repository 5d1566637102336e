package mazegrade;

import java.io.BufferedReader;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;

/** Java 25's class of this name, for every version. */
public final class IO {
    private static BufferedReader input;

    public static void print(Object value) {
        System.out.print(value);
    }

    public static void println(Object value) {
        System.out.println(value);
    }

    public static void println() {
        System.out.println();
    }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }

    public static String readln() {
        if (input == null) input = new BufferedReader(new InputStreamReader(System.in));
        try {
            return input.readLine();
        } catch (IOException failure) {
            throw new IOError(failure);
        }
    }
}
