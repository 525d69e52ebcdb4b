package io.github.dynamicscheduler.boot;

import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.JobHandler;
import io.github.dynamicscheduler.JobInterceptor;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Puts the task id and the run id into the MDC while a job is called. */
final class MdcInterceptor implements JobInterceptor {

    @Override
    public @Nullable Object intercept(JobContext context, JobHandler job) throws Exception {
        try (var _ = MDC.putCloseable("taskId", context.taskId());
                var _ = MDC.putCloseable("runId", context.runId())) {
            return job.invoke(context);
        }
    }
}
