package mazegrade;

import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Finds and runs the tests of JUnit 4, which also runs those of JUnit 3. */
final class JUnit4 extends Tests<Description> {
    public static void main(String[] words) throws Exception {
        new JUnit4().start(words);
    }

    @Override
    Map<String, Description> find(Class<?> suite) {
        Map<String, Description> tests = new LinkedHashMap<>();
        collect(Request.aClass(suite).getRunner().getDescription(), tests);
        return tests;
    }

    private static void collect(Description description, Map<String, Description> tests) {
        if (description.getMethodName() != null) tests.put(description.getMethodName(), description);
        for (Description child : description.getChildren()) collect(child, tests);
    }

    @Override
    void run(Class<?> suite, Description test) {
        JUnitCore core = new JUnitCore();
        core.addListener(new RunListener() {
            @Override
            public void testAssumptionFailure(Failure assumption) {
                wasSkipped = true;
            }
        });
        Result result = core.run(Request.aClass(suite).filterWith(test));
        wasSkipped |= result.getIgnoreCount() > 0;
        if (!result.wasSuccessful()) failure = result.getFailures().get(0).getException();
    }
}
