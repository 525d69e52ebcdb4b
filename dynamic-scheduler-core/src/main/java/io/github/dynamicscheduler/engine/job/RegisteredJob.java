package io.github.dynamicscheduler.engine.job;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.JobHandler;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A job on this node, with its count of active runs. */
public final class RegisteredJob {

    static final int UNLIMITED = Integer.MAX_VALUE;

    private final JobHandler target;
    private final JobHandler startHandler;
    private final @Nullable JobHandler closeHandler;
    private final int maxConcurrent;
    private final AtomicInteger activeCount = new AtomicInteger();
    private volatile boolean shortRunning;

    RegisteredJob(JobHandler target, JobHandler startHandler, @Nullable JobHandler closeHandler, int maxConcurrent) {
        this.target = target;
        this.startHandler = startHandler;
        this.closeHandler = closeHandler;
        this.maxConcurrent = maxConcurrent;
    }

    /** Returns the handler without interceptors, which knows the job's params. */
    public JobHandler getTarget() {
        return target;
    }

    public JobHandler getStartHandler() {
        return startHandler;
    }

    /** Returns the handler that closes a window. The job must be a window job. */
    public JobHandler getCloseHandler() {
        return requireNonNull(closeHandler);
    }

    public boolean isWindow() {
        return closeHandler != null;
    }

    public boolean isLimited() {
        return maxConcurrent != UNLIMITED;
    }

    /** Returns how many more runs this node may claim. */
    public int getAvailablePermits() {
        return maxConcurrent - activeCount.get();
    }

    public void addActiveRuns(int delta) {
        if (isLimited()) {
            activeCount.addAndGet(delta);
        }
    }

    /** Whether its last run released its worker so soon that further runs may be prefetched. */
    public boolean isShortRunning() {
        return shortRunning;
    }

    public void setShortRunning(boolean shortRunning) {
        // Every run calls this, and a volatile write costs more than a read.
        if (this.shortRunning != shortRunning) {
            this.shortRunning = shortRunning;
        }
    }
}
