package mazegrade;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Collections;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import javax.tools.ToolProvider;

/**
 * One machine that compiles, or runs, several times for one submission. Each run has its classes loaded afresh.
 *
 * <p>It is given the class path of the runs, or nothing if it is to compile. A request is the run's settings, its input
 * and then its words. At anything out of the ordinary it halts, and the grader makes that run in a machine of its own.
 */
public final class Resident {
    private static final int MOST_BYTES = 96 << 10;

    public static void main(String[] classPath) throws Exception {
        DataInputStream requests = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(System.out));
        while (true) {
            String[] request = new String[requests.readInt()];
            for (int at = 0; at < request.length; at++) {
                byte[] bytes = new byte[requests.readInt()];
                requests.readFully(bytes);
                request[at] = new String(bytes, "UTF-8");
            }
            Printed output = new Printed(), errors = new Printed();
            Typed input = new Typed(request[1].getBytes("UTF-8"), output);
            PrintStream errorStream = new PrintStream(errors, true, "UTF-8");
            System.setIn(input);
            System.setOut(new PrintStream(output, true, "UTF-8"));
            System.setErr(errorStream);
            for (String setting : request[0].split("\n")) {
                int equals = setting.indexOf('=');
                if (equals > 0) System.setProperty(setting.substring(0, equals), setting.substring(equals + 1));
            }
            String[] words = Arrays.copyOfRange(request, 2, request.length);
            int code = classPath.length == 0 ? compile(words) : run(classPath, words, errorStream);
            if (code > 1 || code == 1 && input.hasEnded) giveUp();
            replies.writeBytes("done");
            replies.writeByte(code);
            for (Printed stream : new Printed[] {output, errors}) {
                replies.writeInt(stream.size());
                stream.writeTo(replies);
            }
            replies.flush();
        }
    }

    private static int compile(String[] arguments) {
        return ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments);
    }

    private static int run(String[] classPath, String[] words, PrintStream errors) throws Exception {
        URL[] places = new URL[classPath.length];
        for (int at = 0; at < places.length; at++) places[at] = new File(classPath[at]).toURI().toURL();
        try (URLClassLoader loader = new URLClassLoader(places, ClassLoader.getSystemClassLoader().getParent())) {
            loader.loadClass("mazegrade.Start").getMethod("runAndReport", String[].class).invoke(null, (Object) words);
            return 0;
        } catch (InvocationTargetException thrown) {
            // An error may leave the library's own classes broken.
            if (!(thrown.getCause() instanceof RuntimeException)) giveUp();
            errors.print("Exception in thread \"main\" ");
            thrown.getCause().printStackTrace(errors);
            return 1;
        } finally {
            resetLoggers();
        }
    }

    private static void resetLoggers() throws IOException {
        LogManager manager = LogManager.getLogManager();
        for (String name : Collections.list(manager.getLoggerNames())) {
            Logger logger = manager.getLogger(name);
            if (logger == null) continue;
            logger.setFilter(null);
            logger.setUseParentHandlers(true);
        }
        manager.readConfiguration();
    }

    private static void giveUp() {
        Runtime.getRuntime().halt(1);
    }

    private static final class Printed extends ByteArrayOutputStream {
        @Override
        public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            if (count + length > MOST_BYTES) giveUp();
            super.write(bytes, from, length);
        }
    }

    /** A program that has printed something and wants more input may be at a menu, which the grader must see. */
    private static final class Typed extends InputStream {
        private final byte[] text;
        private final Printed output;
        private int place;
        boolean hasEnded;

        Typed(byte[] text, Printed output) {
            this.text = text;
            this.output = output;
        }

        @Override
        public int read() {
            if (place < text.length) return text[place++] & 0xff;
            if (output.size() > 0 && !hasEnded) giveUp();
            hasEnded = true;
            return -1;
        }

        @Override
        public int read(byte[] into, int from, int most) throws IOException {
            return super.read(into, from, Math.min(most, Math.max(available(), 1)));
        }

        @Override
        public int available() {
            return text.length - place;
        }
    }
}
