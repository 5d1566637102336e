// A program that logs its start, and prints no path.
// marks: 0
// says: no-answer

public class Main {
    public static void main(String[] arguments) {
        System.out.println("[INFO] Reading the maze from " + arguments[1]);
    }
}
