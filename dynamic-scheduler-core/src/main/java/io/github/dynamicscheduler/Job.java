package io.github.dynamicscheduler;

/** Code that tasks can run. A bean of this type is a job under its bean name. */
@FunctionalInterface
public interface Job {

    /** Does the work on a pool thread. Anything thrown fails this attempt and leaves the schedule alone. */
    void run(JobContext context) throws Exception;
}
