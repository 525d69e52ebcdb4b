package io.github.dynamicscheduler.benchmarks;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.springframework.util.Assert;

/** The body of every job. It records the start time of each run, and then blocks for the configured duration. */
final class RunRecorder {

    private final Instant baseTime = Instant.now();
    private final long baseNanos = System.nanoTime();
    private final long[] startNanos;
    private final String[] taskIds;
    private final long jobNanos;
    private final AtomicInteger runCount = new AtomicInteger();

    /** Records the first {@code capacity} runs, and only counts later ones. */
    RunRecorder(int capacity, Duration jobDuration) {
        this.startNanos = new long[capacity];
        this.taskIds = new String[capacity];
        this.jobNanos = jobDuration.toNanos();
    }

    RunRecorder(int capacity) {
        this(capacity, Duration.ZERO);
    }

    void recordRun(String taskId) {
        long nowNanos = System.nanoTime();
        int index = runCount.getAndIncrement();
        if (index < taskIds.length) {
            startNanos[index] = nowNanos;
            taskIds[index] = taskId;
        }
        for (long remainingNanos = jobNanos;
                remainingNanos > 0;
                remainingNanos = nowNanos + jobNanos - System.nanoTime()) {
            LockSupport.parkNanos(remainingNanos);
        }
    }

    int getRunCount() {
        return runCount.get();
    }

    /** Returns the {@link System#nanoTime} of the first run. */
    long getFirstStartNanos() {
        return Arrays.stream(startNanos).filter(time -> time != 0).min().orElseThrow();
    }

    /** Requires a stopped scheduler. A task that did not run counts as starting at {@code deadline}. */
    double getP99LatenessMillis(List<TaskSpec> tasks, Instant deadline) {
        Map<String, Instant> startTimes = getStartTimes();
        long[] latenessNanos = tasks.stream()
                .mapToLong(task -> Duration.between(task.fireTime(), startTimes.getOrDefault(task.id(), deadline))
                        .toNanos())
                .sorted()
                .toArray();
        return latenessNanos[latenessNanos.length * 99 / 100] / 1e6;
    }

    /** Returns the start times by task id, and fails if a task ran twice. */
    Map<String, Instant> getStartTimes() {
        Assert.state(
                getRunCount() <= taskIds.length,
                () -> "Recorded " + getRunCount() + " runs of " + taskIds.length + " tasks");
        Map<String, Instant> startTimes = HashMap.newHashMap(taskIds.length);
        for (int i = 0; i < getRunCount(); i++) {
            Assert.state(
                    startTimes.put(taskIds[i], baseTime.plusNanos(startNanos[i] - baseNanos)) == null,
                    "A task ran twice");
        }
        return startTimes;
    }
}
