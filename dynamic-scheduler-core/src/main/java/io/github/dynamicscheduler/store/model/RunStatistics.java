package io.github.dynamicscheduler.store.model;

import io.github.dynamicscheduler.RunOutcome;

/**
 * A sum over the runs that ended with one outcome in one minute, so that charts need not read the history.
 *
 * @param minute the start of the minute
 * @param outcome the outcome
 * @param runCount how many there were
 * @param totalLateness the sum of the milliseconds from when each was due to its start
 * @param maxLateness the greatest of those
 */
public record RunStatistics(long minute, RunOutcome outcome, long runCount, long totalLateness, long maxLateness) {

    public RunStatistics merge(RunStatistics other) {
        return new RunStatistics(
                minute,
                outcome,
                runCount + other.runCount,
                totalLateness + other.totalLateness,
                Math.max(maxLateness, other.maxLateness));
    }
}
