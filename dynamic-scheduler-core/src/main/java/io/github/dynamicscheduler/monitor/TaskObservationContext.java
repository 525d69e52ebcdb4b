package io.github.dynamicscheduler.monitor;

import io.github.dynamicscheduler.JobContext;
import io.micrometer.observation.Observation;
import java.time.Duration;

/**
 * The context of the {@value #NAME} observation, which spans each attempt. It has the low-cardinality keys {@code job}
 * and {@code outcome}, and the high-cardinality keys {@code task.id} and {@code run.id}.
 */
public final class TaskObservationContext extends Observation.Context {

    /** The observation's name. */
    public static final String NAME = "dynamic.scheduler.run";

    private final JobContext run;
    private final Duration lateness;

    /** Describes an attempt that is starting. */
    public TaskObservationContext(JobContext run, Duration lateness) {
        this.run = run;
        this.lateness = lateness;
    }

    /** The attempt. */
    public JobContext run() {
        return run;
    }

    /** How long after it was due it started. Jitter and back-off do not count. */
    public Duration lateness() {
        return lateness;
    }
}
