package io.github.dynamicscheduler.faults;

import io.github.dynamicscheduler.Misfire;
import io.github.dynamicscheduler.OnCrash;
import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskScope;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The task definitions shared by the parent and the child JVMs. */
final class TestTasks {

    /** The param that distinguishes a task's successive definitions. */
    static final String REVISION_PARAM = "revision";

    /** The param that sets a job's duration in milliseconds. */
    static final String DURATION_PARAM = "millis";

    /** Runs on every node, to show that each one is claiming. */
    static final TaskDefinition HEARTBEAT =
            createPeriodicTask(1, "heartbeat", "no-op").withScope(TaskScope.NODE);

    /** A window that is nearly always open, and long enough to be reopened after a crash. */
    static final TaskDefinition LONG_WINDOW =
            createPeriodicTask(30, "long-window", "window").withWindow(Duration.ofSeconds(29));

    static final TaskDefinition LOCKED = createPeriodicTask(1, "locked", "no-op");
    static final TaskDefinition FROM_TABLE = createPeriodicTask(1, "from-table", "no-op");

    private TestTasks() {}

    static TaskDefinition createPeriodicTask(int periodSeconds, String id, String job) {
        return TaskDefinition.of(id, job, Schedule.cron("*/" + periodSeconds + " * * * * *", ZoneOffset.UTC));
    }

    static TaskDefinition createManualTask(String id, String job) {
        return TaskDefinition.of(id, job, Schedule.manual());
    }

    static TaskDefinition createEditedTask(String id, int periodSeconds, String revision) {
        return createPeriodicTask(periodSeconds, id, "no-op").withParam(REVISION_PARAM, revision);
    }

    static TaskDefinition createCounterTask(String id) {
        return createPeriodicTask(1, id, "count").withParam(DURATION_PARAM, 500);
    }

    /** Returns the tasks that {@code version} of the application declares in its YAML. */
    static List<TaskDefinition> createDeclaredTasks(int version) {
        return List.of(
                createEditedTask("declared", 1, "" + version),
                createPeriodicTask(1, "only-in-" + version, "only-in-" + version));
    }

    /** Returns one task for each edge case, and 16 with random policies. */
    static List<TaskDefinition> createMixedWorkload(Random random) {
        List<TaskDefinition> tasks = new ArrayList<>(List.of(
                LONG_WINDOW,
                LOCKED,
                createCounterTask("count-1"),
                createCounterTask("count-2"),
                createPeriodicTask(2, "short-window", "window").withWindow(Duration.ofMillis(1_500)),
                createPeriodicTask(1, "uninterruptible", "uninterruptible")
                        .withParam(DURATION_PARAM, 400)
                        .withTimeout(Duration.ofMillis(100)),
                createPeriodicTask(1, "error", "error").withMaxAttempts(2).withBackoff(Duration.ofMillis(100)),
                createPeriodicTask(2, "unstorable-text", "unstorable-text")));
        for (int i = 0; i < 16; i++) {
            tasks.add(createPeriodicTask(1, "mixed-" + i, "slow")
                    .withParam(DURATION_PARAM, pickRandom(random, 0, 0, 200, 600, 1_200))
                    .withOverlap(List.of(Overlap.values()).get(i % Overlap.values().length))
                    .withMisfire(i % 5 == 0 ? Misfire.CATCH_UP : pickRandom(random, Misfire.RUN_ONCE, Misfire.SKIP))
                    .withOnCrash(pickRandom(random, OnCrash.values())));
        }
        // A run as long as its period would never catch up.
        tasks.replaceAll(task -> task.misfire() == Misfire.CATCH_UP ? task.withParam(DURATION_PARAM, 20) : task);
        return tasks;
    }

    @SafeVarargs
    private static <T> T pickRandom(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
