package io.github.dynamicscheduler;

import io.github.dynamicscheduler.text.Text;
import java.io.Serial;
import org.springframework.util.ErrorHandler;

/**
 * What the {@link ErrorHandler} receives for each attempt that failed or timed out. The cause is the job's exception.
 */
public class TaskFailedException extends RuntimeException {

    @Serial
    private static final long serialVersionUID = 1;

    private final transient TaskRun run;
    private final boolean willRetry;

    /** Describes a failed attempt. */
    public TaskFailedException(TaskRun run, boolean willRetry, Throwable cause) {
        super(
                "Task " + Text.quote(run.taskId())
                        + (run.outcome() == RunOutcome.TIMED_OUT ? " timed out" : " failed")
                        + " in attempt " + run.attempt()
                        + (willRetry ? " and will be tried again" : ""),
                cause);
        this.run = run;
        this.willRetry = willRetry;
    }

    /** The task's id. */
    public String taskId() {
        return run.taskId();
    }

    /** The attempt, as the history has it. */
    public TaskRun run() {
        return run;
    }

    /** Whether another attempt follows. */
    public boolean willRetry() {
        return willRetry;
    }
}
