package mazegrade;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;
import static org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.request;

import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherFactory;

/** Finds and runs the tests of JUnit 5. A method is one test, however many times it is repeated. */
final class JUnit5 extends Tests<String> implements TestExecutionListener {
    private final Launcher launcher = LauncherFactory.create();

    public static void main(String[] words) throws Exception {
        new JUnit5().start(words);
    }

    @Override
    Map<String, String> find(Class<?> suite) {
        Map<String, String> tests = new LinkedHashMap<>();
        TestPlan plan = launcher.discover(request().selectors(selectClass(suite)).build());
        for (TestIdentifier root : plan.getRoots()) {
            for (TestIdentifier test : plan.getDescendants(root)) {
                TestSource source = test.getSource().orElse(null);
                if (!(source instanceof MethodSource)) continue;
                MethodSource method = (MethodSource) source;
                String nested = method.getClassName().replace(suite.getName(), "").replace('$', '.');
                tests.put((nested + "." + method.getMethodName()).substring(1), test.getUniqueId());
            }
        }
        return tests;
    }

    @Override
    void run(Class<?> suite, String id) {
        launcher.execute(request().selectors(selectUniqueId(id)).build(), this);
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        wasSkipped = true;
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        wasSkipped |= result.getStatus() == TestExecutionResult.Status.ABORTED;
        if (failure == null && result.getStatus() == TestExecutionResult.Status.FAILED) {
            failure = result.getThrowable().orElse(new AssertionError());
        }
    }
}
