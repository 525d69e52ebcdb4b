package io.github.dynamicscheduler.store.model;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.RunTrigger;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * An entry in the history. No two have the same key and attempt, and all of its text is storable.
 *
 * @param key the run's key
 * @param attempt the attempt's number
 * @param taskId the task's id
 * @param job the job's name
 * @param trigger why it ran
 * @param scheduledAt the time it was for, or the first of several
 * @param lastScheduledAt the last of those times
 * @param startedAt when it started, or was discarded
 * @param endedAt when it ended
 * @param node the node that ran or recorded it
 * @param outcome how it ended
 * @param reason why it did not succeed, up to 1,000 characters
 * @param error the stack trace, up to 16,000 characters
 * @param output the job's progress and log
 */
public record RunRecord(
        long key,
        int attempt,
        String taskId,
        String job,
        RunTrigger trigger,
        long scheduledAt,
        long lastScheduledAt,
        long startedAt,
        long endedAt,
        String node,
        RunOutcome outcome,
        @Nullable String reason,
        @Nullable String error,
        @Nullable RunOutput output) {

    /** The order in which the history is read. */
    public static final Comparator<RunRecord> NEWEST_FIRST =
            Comparator.comparing(RunRecord::getPosition).reversed();

    /** Returns this record with its job's stack trace and output. */
    public RunRecord withDetails(@Nullable String error, @Nullable RunOutput output) {
        return error == null && output == null ? this : copy(lastScheduledAt, error, output);
    }

    /** Returns this record, extended to every time up to {@code last}. */
    public RunRecord withLastScheduledAt(long last) {
        return copy(last, error, output);
    }

    private RunRecord copy(long last, @Nullable String error, @Nullable RunOutput output) {
        return new RunRecord(
                key,
                attempt,
                taskId,
                job,
                trigger,
                scheduledAt,
                last,
                startedAt,
                endedAt,
                node,
                outcome,
                reason,
                error,
                output);
    }

    public Position getPosition() {
        return new Position(startedAt, key, attempt);
    }

    /** A cursor in the history. Later positions are greater. */
    public record Position(long startedAt, long key, int attempt) implements Comparable<Position> {

        private static final Comparator<Position> ORDER = Comparator.comparingLong(Position::startedAt)
                .thenComparingLong(Position::key)
                .thenComparingInt(Position::attempt);

        @Override
        public int compareTo(Position other) {
            return ORDER.compare(this, other);
        }
    }
}
