package io.github.dynamicscheduler;

import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The general form of a job, for integrations: it may return a future, and may validate its tasks. */
@FunctionalInterface
public interface JobHandler {

    /** Runs the job. If the result is a {@link Future} or {@link CompletionStage}, the run lasts until it completes. */
    @Nullable
    Object invoke(JobContext context) throws Exception;

    /** Throws an {@link InvalidTaskException} if a task's params do not fit. It must be fast and use no database. */
    default void check(TaskDefinition task) {}

    /** The names of the params that the job takes, if it knows them. */
    default List<String> params() {
        return List.of();
    }
}
