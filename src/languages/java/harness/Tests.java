package mazegrade;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;

/** Runs a suite's tests one by one, and writes down each result as it comes, so that a crash loses no earlier one. */
abstract class Tests<Test> {
    private static final int MOST_FRAMES = 40, LONGEST_MESSAGE = 1000;

    /** Set by {@link #run}. */
    Throwable failure;
    boolean wasSkipped;

    /** The suite's tests in order, by their names. */
    abstract Map<String, Test> find(Class<?> suite);

    abstract void run(Class<?> suite, Test test);

    /** It is given the suite's class, and then the names of the tests to run. With none, it lists them all. */
    final void start(String[] words) throws ClassNotFoundException, IOException {
        Class<?> suite = Class.forName(words[0], false, getClass().getClassLoader());
        Map<String, Test> tests = find(suite);
        boolean isListing = words.length == 1;
        try (OutputStream file = new FileOutputStream(".mazegrade-tests")) {
            for (String name : isListing ? tests.keySet() : Arrays.asList(words).subList(1, words.length)) {
                failure = null;
                wasSkipped = !isListing && !tests.containsKey(name);
                if (!isListing && !wasSkipped) run(suite, tests.get(name));
                file.write(result(name).getBytes("UTF-8"));
            }
        }
        // Threads that a test left behind are not waited for.
        Watch.stop(null, 0);
    }

    private String result(String name) {
        StringBuilder json = new StringBuilder("{\"name\":");
        Json.write(json, name, 0);
        json.append(",\"was_skipped\":").append(wasSkipped);
        if (failure != null) describe(json);
        return json.append("}\n").toString();
    }

    private void describe(StringBuilder json) {
        String message = failure.getMessage() == null ? "" : failure.getMessage();
        if (message.isEmpty() || !(failure instanceof AssertionError)) {
            message = failure.getClass().getSimpleName() + (message.isEmpty() ? "" : ": ") + message;
        }
        Json.write(json.append(",\"failure\":"), message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)), 0);
        json.append(",\"frames\":[");
        int count = 0;
        // A test that expects one exception wraps the other that it got.
        Throwable origin = failure.getCause() == null ? failure : failure.getCause();
        for (StackTraceElement frame : origin.getStackTrace()) {
            boolean isLibrary = frame.getClassName().matches("(java|jdk|sun|org\\.junit|junit|mazegrade)\\..*");
            if (isLibrary || frame.getFileName() == null || frame.getLineNumber() < 1 || count == MOST_FRAMES) continue;
            Json.write(json.append(count++ > 0 ? ",{\"file\":" : "{\"file\":"), frame.getFileName(), 0);
            json.append(",\"line\":").append(frame.getLineNumber()).append('}');
        }
        json.append(']');
    }
}
