package io.github.dynamicscheduler;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

/** What a job knows about its run, and how it reports back. Any thread may use it. */
public interface JobContext {

    /** The most characters in a checkpoint. */
    int MAX_CHECKPOINT_LENGTH = 65_536;

    /** The id of the task that is running. */
    String taskId();

    /** The name of the job that is running. */
    String job();

    /** The {@link TaskRun#id()} of this attempt. */
    String runId();

    /** The time this run is for, without jitter. It is the same for every attempt. */
    Instant scheduledAt();

    /** The task's time zone. */
    ZoneId zone();

    /** The number of this attempt, from 1. Retries and reruns after a crash both count. */
    int attempt();

    /** The task's params. */
    Map<String, String> params();

    /** The last checkpoint that this task saved, in this run or an earlier one. */
    Optional<String> checkpoint();

    /**
     * Saves a position to resume from. It is stored at once or, inside a transaction, when that commits, so it is never
     * ahead of the committed work.
     *
     * @throws IllegalArgumentException if it is longer than {@link #MAX_CHECKPOINT_LENGTH}
     * @throws IllegalStateException if the run has ended or lost its claim
     */
    void checkpoint(String value);

    /** When the task's last successful run started. */
    Optional<Instant> lastSuccess();

    /** Reports progress, which every node sees within about a second. */
    void progress(long done, long total);

    /** Adds a line to the run's log. Beyond 16,000 characters, a marker replaces the oldest lines. */
    void log(String line);

    /** Whether the run was cancelled, timed out, lost its claim or was interrupted by a shutdown, and so should end. */
    boolean isCancelled();

    /** Ends the run as failed. An open window closes. */
    void fail(Throwable cause);
}
