package io.github.dynamicscheduler;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A task at one point in time. An immutable snapshot. */
public interface TaskStatus {

    /** The effective definition, with its overrides, zone and dialect filled in. */
    TaskDefinition definition();

    /** Whether it will run. */
    TaskState state();

    /** When it runs or retries next, without jitter. Empty too while a fixed delay waits for its run to end. */
    Optional<Instant> nextRun();

    /** The runs in progress, on any node. */
    List<TaskRun> activeRuns();

    /** The newest entry in its history that is not in progress, read when this is first called. */
    Optional<TaskRun> lastRun();

    /** The name of the source that lists it; empty if it belongs to the store alone. */
    Optional<String> source();

    /** The keys, such as {@code cron} or {@code params.region}, whose values edits override in a read-only source. */
    Set<String> overrides();

    /** What is wrong with its source's current definition. The last valid one, if there is one, keeps running. */
    Optional<String> problem();

    /** Changes with each edit, and not with runs. See {@link TaskRegistry#replace}. */
    long revision();
}
