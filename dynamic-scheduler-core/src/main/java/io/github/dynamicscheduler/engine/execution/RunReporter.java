package io.github.dynamicscheduler.engine.execution;

import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.engine.event.ListenerNotifier;
import io.github.dynamicscheduler.engine.event.RunSnapshot;
import io.github.dynamicscheduler.monitor.TaskObservationContext;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.text.Text;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** Reports runs to the log, the observation registry, and the application's listeners and error handler. */
public final class RunReporter {

    private static final Log logger = LogFactory.getLog(RunReporter.class);

    private final ListenerNotifier notifier;
    private final ObservationRegistry observations;

    public RunReporter(ListenerNotifier notifier, ObservationRegistry observations) {
        this.notifier = notifier;
        this.observations = observations;
    }

    /** A task's id is never a low-cardinality key, since there may be millions. */
    Observation reportStart(TaskExecution run) {
        notifier.notifyRunStarted(run.task, run.claim, run.startedAt);
        if (observations.isNoop()) {
            return Observation.NOOP;
        }
        JobContext context = run.context;
        Duration lateness = Duration.ofMillis(run.getLatenessMillis());
        return Observation.createNotStarted(
                        TaskObservationContext.NAME, () -> new TaskObservationContext(context, lateness), observations)
                .contextualName("task " + context.job())
                .lowCardinalityKeyValue("job", context.job())
                .lowCardinalityKeyValue("outcome", Text.toKebabCase(RunOutcome.RUNNING))
                .highCardinalityKeyValue("task.id", context.taskId())
                .highCardinalityKeyValue("run.id", context.runId())
                .start();
    }

    /** Called before the outcome is written, since the store may be down. */
    void reportEnd(RunRecord record, Observation observation, @Nullable Throwable cause, boolean logFailure) {
        try {
            if (logFailure) {
                logFailure(record, cause);
            }
            if (!observation.isNoop()) {
                if (cause != null && record.outcome().isFailure()) {
                    observation.error(cause);
                }
                observation
                        .lowCardinalityKeyValue("outcome", Text.toKebabCase(record.outcome()))
                        .stop();
            }
        } catch (Throwable ex) {
            logger.warn("Failed to report the end of task " + Text.quote(record.taskId()) + ": "
                    + ex.getClass().getName());
        }
    }

    void logCompletion(RunRecord record) {
        if (logger.isDebugEnabled()) {
            String runId = RunSnapshot.formatId(record.key(), record.attempt());
            logger.debug("Run " + runId + " of task " + Text.quote(record.taskId()) + " ended as " + record.outcome());
        }
    }

    void logFailure(RunRecord record, @Nullable Throwable cause) {
        logger.error(
                "Task " + Text.quote(record.taskId()) + ", attempt " + record.attempt() + ": " + record.reason(),
                cause);
    }

    void notifyErrorHandler(RunRecord record, boolean willRetry, Throwable cause) {
        notifier.notifyRunFailed(record, willRetry, cause);
    }
}
