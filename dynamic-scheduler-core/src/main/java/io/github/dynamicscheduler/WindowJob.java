package io.github.dynamicscheduler;

/**
 * A job that stays open for a task's {@code window} and holds no thread meanwhile. A bean of this type is a job under
 * its bean name.
 */
public interface WindowJob {

    /** Starts the work and returns. Called on a pool thread. */
    void open(JobContext context) throws Exception;

    /**
     * Ends the work. Called once for each {@link #open}, also one that threw, on the same node, with the same context
     * and on a thread of its own.
     */
    void close(JobContext context) throws Exception;
}
