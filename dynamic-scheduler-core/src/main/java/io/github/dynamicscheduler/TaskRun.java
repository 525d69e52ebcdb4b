package io.github.dynamicscheduler;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One attempt to run a task, or the record of times that did not run. An immutable snapshot. */
public interface TaskRun {

    /** The unique id of this attempt. */
    String id();

    /** The task's id. */
    String taskId();

    /** The name of the task's job at the time. */
    String job();

    /** Why it ran. */
    RunTrigger trigger();

    /** The time it was for; of several skipped or missed in a row, the first. */
    Instant scheduledAt();

    /** Of several times skipped or missed in a row, the last; otherwise {@link #scheduledAt()}. */
    Instant lastScheduledAt();

    /** When it started or, if it did not, when that was decided. */
    Instant startedAt();

    /** When it ended; empty while it runs. */
    Optional<Instant> endedAt();

    /** When an open window closes. */
    Optional<Instant> closesAt();

    /** The node that ran or recorded it. */
    String node();

    /** The number of the attempt, from 1. */
    int attempt();

    /** How it ended. */
    RunOutcome outcome();

    /** Why it did not succeed, in a sentence. It holds no text from the job. */
    Optional<String> reason();

    /** The stack trace of what the job threw, cut to 16,000 characters. */
    Optional<String> error();

    /** The lines that the job gave to {@link JobContext#log}. */
    List<String> log();

    /** What the job last gave to {@link JobContext#progress}. */
    Optional<Progress> progress();

    /**
     * The progress of a run.
     *
     * @param done the completed units of work
     * @param total the total units of work
     */
    record Progress(long done, long total) {}
}
