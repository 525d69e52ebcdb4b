package io.github.dynamicscheduler.benchmarks;

import java.util.List;

/** One instance of a scheduler with ten workers and one job, which calls a {@link RunRecorder}. */
interface SchedulerAdapter {

    int WORKER_COUNT = 10;

    /** Starts running tasks. Tasks can be added before this call. */
    void start() throws Exception;

    void add(TaskSpec task) throws Exception;

    /** Adds tasks through the scheduler's fastest API. */
    default void addAll(List<TaskSpec> tasks) throws Exception {
        for (TaskSpec task : tasks) {
            add(task);
        }
    }

    /** Replaces the cron expression of an existing task. */
    default void reschedule(TaskSpec task) throws Exception {
        throw new UnsupportedOperationException(getClass().getSimpleName() + " does not support reschedule");
    }

    /** Returns whether the outcome of every started run is stored. */
    default boolean isIdle() throws Exception {
        return true;
    }

    void stop() throws Exception;
}
