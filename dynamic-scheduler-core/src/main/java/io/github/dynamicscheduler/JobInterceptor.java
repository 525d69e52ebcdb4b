package io.github.dynamicscheduler;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;
import org.springframework.util.Assert;

/** Wraps every call of a job, a window's open and close included, on the thread that makes the call. */
@FunctionalInterface
public interface JobInterceptor {

    /** Calls {@link JobHandler#invoke} once, and passes on what it returns or throws. */
    @Nullable
    Object intercept(JobContext context, JobHandler job) throws Exception;

    /** Applies a {@link TaskDecorator}, which must run the job on the calling thread. */
    static JobInterceptor of(TaskDecorator decorator) {
        return (context, job) -> {
            FutureTask<@Nullable Object> call = new FutureTask<>(() -> job.invoke(context));
            decorator.decorate(call).run();
            Assert.state(call.isDone(), "The TaskDecorator did not run the job");
            try {
                return call.get();
            } catch (ExecutionException ex) {
                if (ex.getCause() instanceof Error error) {
                    throw error;
                }
                throw ex.getCause() instanceof Exception cause ? cause : ex;
            }
        };
    }
}
