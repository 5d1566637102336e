package mazegrade;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Begins a run. It is given "call", a class, a method and whether to give back its arguments. Or else it is given
 * "main", a class and the program's arguments. */
public final class Start {
    public static void main(String[] words) throws Throwable {
        Runtime.getRuntime().addShutdownHook(new Watch());
        begin(words);
        // Threads that a function left behind are not waited for.
        if (words[0].equals("call")) Watch.stop(null, 0);
    }

    /** For a machine that goes on to other runs. */
    public static void runAndReport(String[] words) throws Throwable {
        try {
            begin(words);
        } finally {
            Watch.report(null, 0);
        }
    }

    private static void begin(String[] words) throws Throwable {
        try {
            if (words[0].equals("call")) {
                Call.makeAll(words[1], words[2], Boolean.parseBoolean(words[3]));
            } else {
                callMain(Class.forName(words[1]), Arrays.copyOfRange(words, 2, words.length));
            }
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    /** As Java 25 does on every version, this takes a main that has no parameters, or that is not static. */
    private static void callMain(Class<?> owner, String[] arguments) throws ReflectiveOperationException {
        Method main;
        try {
            main = owner.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException none) {
            main = owner.getDeclaredMethod("main");
        }
        main.setAccessible(true);
        Object object = Modifier.isStatic(main.getModifiers()) ? null : Call.instanceOf(owner);
        main.invoke(object, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    /** What the grader tells this run. A machine that serves several has it as a property. */
    static String setting(String name) {
        return System.getProperty(name, System.getenv(name));
    }
}
