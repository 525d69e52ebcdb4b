package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.OnCrash;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.store.model.PendingRun;
import java.time.Duration;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Decides whether and when a run gets another attempt. */
public final class RetryRules {

    static final int MAX_RERUNS = 3;

    private static final long MAX_BACKOFF_MILLIS = Duration.ofHours(1).toMillis();

    private RetryRules() {}

    /** Attempts that a crash aborted do not count. */
    public static boolean hasAttemptLeft(TaskDefinition task, PendingRun run) {
        return run.attempt() - run.crashCount() < task.maxAttempts();
    }

    static @Nullable PendingRun createRetry(TaskDefinition task, PendingRun run, long endedAt) {
        if (!hasAttemptLeft(task, run)) {
            return null;
        }
        int failureCount = run.attempt() - run.crashCount();
        long notBefore = endedAt + getBackoffMillis(task.backoff().toMillis(), failureCount, run.key());
        return notBefore < run.closesAt() ? run.createNextAttempt(notBefore, false) : null;
    }

    /** A window may outlive any number of deploys, so its reopenings are not counted. */
    static @Nullable PendingRun createRerun(TaskDefinition task, PendingRun run, long notBefore) {
        boolean withinLimit = run.closesAt() == NEVER ? run.crashCount() < MAX_RERUNS : notBefore < run.closesAt();
        return withinLimit && task.onCrash() == OnCrash.RERUN ? run.createNextAttempt(notBefore, true) : null;
    }

    /** The first delay is exact. Later ones double up to a cap, minus up to 10% of jitter. */
    static long getBackoffMillis(long backoff, int failureCount, long seed) {
        if (failureCount == 1) {
            return backoff;
        }
        double doubled = Math.min(
                Math.scalb((double) backoff, failureCount - 1), (double) Math.max(backoff, MAX_BACKOFF_MILLIS));
        return (long) (doubled * (1 - new SplittableRandom(seed * 31 + failureCount).nextDouble(0.1)));
    }
}
