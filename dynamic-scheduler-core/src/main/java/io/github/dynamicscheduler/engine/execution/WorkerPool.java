package io.github.dynamicscheduler.engine.execution;

import static io.github.dynamicscheduler.store.model.Timestamps.IMMEDIATELY;
import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.engine.job.JobRegistry;
import io.github.dynamicscheduler.engine.support.TaskBatchUpdater;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * The threads that jobs run on, and their queue of claimed runs.
 *
 * <ol>
 *   <li>The dispatcher claims at most the {@link WorkerCapacity}, and queues the runs with a start deadline.
 *   <li>One worker is started. Each starts the next while runs are queued, so short runs wake few threads.
 *   <li>A worker takes runs until the queue is empty. It releases the claim of a run that is past its deadline or was
 *       recalled, or if the lease has ended, and passes any other to the {@link JobRunner}.
 *   <li>When the load drops to the level that the dispatcher asked for, the dispatcher is woken.
 * </ol>
 */
public final class WorkerPool {

    /** A claimed run that has not started within this time is released to the store. */
    static final long START_TIMEOUT_MILLIS = 250;

    private static final Log logger = LogFactory.getLog(WorkerPool.class);
    private static final int NO_NOTIFICATION = -1;

    private final LocalNode node;
    private final ThreadPoolTaskScheduler executor;
    private final JobRegistry jobs;
    private final JobRunner runner;
    private final ActiveRuns activeRuns;
    private final int size;
    private final PrefetchEstimator prefetch;
    private final Queue<TaskExecution> queue = new ConcurrentLinkedQueue<>();

    /** The number of runs that are queued or on a worker. */
    private final AtomicInteger load = new AtomicInteger();

    private final AtomicInteger workerCount = new AtomicInteger();
    private final AtomicBoolean workerStarting = new AtomicBoolean();
    private final AtomicInteger notifyAtLoad = new AtomicInteger(NO_NOTIFICATION);
    private int loadForNextBatch;
    private volatile boolean accepting = true;

    public WorkerPool(
            LocalNode node,
            ThreadPoolTaskScheduler executor,
            JobRegistry jobs,
            JobRunner runner,
            ActiveRuns activeRuns,
            int size) {
        this.node = node;
        this.executor = executor;
        this.jobs = jobs;
        this.runner = runner;
        this.activeRuns = activeRuns;
        this.size = size;
        this.prefetch = new PrefetchEstimator(node.isStoreShared());
    }

    void start() {
        executor.setPoolSize(size);
        executor.initialize();
    }

    void stopAccepting() {
        accepting = false;
        releaseRunsExpiredBy(NEVER);
    }

    /** Ends the threads without an interrupt, which every run that needed one has had. */
    void shutDown() {
        executor.getScheduledExecutor().shutdown();
    }

    boolean isAccepting() {
        return accepting;
    }

    int getSize() {
        return size;
    }

    int getLoad() {
        return load.get();
    }

    /** A claim is worthwhile when a whole batch, or half of the prefetch count, fits. */
    WorkerCapacity getCapacity(long now, Predicate<Claim> completionCheck) {
        int prefetchCount = prefetch.getPrefetchCount(now);
        int minBatchSize = Math.clamp(prefetchCount / 2, 1, TaskBatchUpdater.BATCH_SIZE);
        int freeCount = size - load.get();
        int limit = Math.min(TaskBatchUpdater.BATCH_SIZE, freeCount + prefetchCount);
        loadForNextBatch = size + prefetchCount - minBatchSize;
        return accepting
                ? new WorkerCapacity(jobs, completionCheck, freeCount, limit, minBatchSize)
                : new WorkerCapacity(jobs, completionCheck, 0, 0, 1);
    }

    void notifyWhenBatchFits() {
        requestNotification(loadForNextBatch);
    }

    void notifyWhenWorkerIsFree() {
        requestNotification(size - 1);
    }

    /** Queues the runs of a claim that began when the lease had lapsed {@code lapseCount} times. */
    void submitRuns(List<TaskUpdate> updates, int lapseCount) {
        long now = node.getTime();
        // A node that was suspended during the claim may have lost these claims since.
        boolean claimsValid = node.isLeaseHeld(now) && node.getLeaseLapseCount() == lapseCount;
        long startDeadline = claimsValid ? now + START_TIMEOUT_MILLIS : IMMEDIATELY;
        List<TaskExecution> runs = new ArrayList<>(updates.size());
        for (TaskUpdate update : updates) {
            if (update.newClaim() != null) {
                StoredTask task = requireNonNull(update.task());
                runs.add(runner.createRun(
                        task, update.newClaim(), jobs.getJob(task.definition().job()), startDeadline));
            }
        }
        load.addAndGet(runs.size());
        queue.addAll(runs);
        if (accepting) {
            startWorkerIfNeeded();
        } else {
            releaseRunsExpiredBy(NEVER);
        }
    }

    /** Releases the queued runs that are past their start deadline, and returns when the next one will be. */
    long releaseExpiredClaims(long now) {
        if (accepting) {
            activeRuns.expireRecalls(now);
        }
        return releaseRunsExpiredBy(now);
    }

    private long releaseRunsExpiredBy(long time) {
        for (TaskExecution run; (run = queue.peek()) != null; ) {
            if (run.startDeadline >= time) {
                return run.startDeadline + 1;
            }
            if (queue.remove(run)) {
                runner.releaseRun(run);
                notifyIfLoadReached(load.decrementAndGet());
            }
        }
        return NEVER;
    }

    private void startWorkerIfNeeded() {
        while (workerCount.get() < size && !workerStarting.get() && !queue.isEmpty() && accepting) {
            if (workerStarting.compareAndSet(false, true)) {
                if (workerCount.get() < size) {
                    startWorker();
                    return;
                }
                workerStarting.set(false);
            }
        }
    }

    private void startWorker() {
        workerCount.incrementAndGet();
        try {
            executor.execute(this::drainQueue);
        } catch (RuntimeException | Error ex) {
            workerCount.decrementAndGet();
            workerStarting.set(false);
            logger.warn("Failed to start a worker thread", ex);
        }
    }

    private void drainQueue() {
        AtomicReference<@Nullable TaskExecution> slot = activeRuns.addWorker();
        workerStarting.set(false);
        try {
            for (TaskExecution run; (run = queue.poll()) != null; ) {
                slot.set(run);
                try {
                    startWorkerIfNeeded();
                    executeRun(run);
                } finally {
                    slot.lazySet(null);
                    notifyIfLoadReached(load.decrementAndGet());
                }
            }
        } finally {
            activeRuns.removeWorker(slot);
            workerCount.decrementAndGet();
            startWorkerIfNeeded();
        }
    }

    private void executeRun(TaskExecution run) {
        long now = node.getTime();
        boolean mayStart =
                accepting && now <= run.startDeadline && node.isLeaseHeld(now) && !activeRuns.isRecalled(run);
        if (mayStart && runner.startRun(run, now)) {
            runner.invokeJob(run, prefetch);
        } else {
            runner.releaseRun(run);
        }
    }

    private void requestNotification(int level) {
        notifyAtLoad.set(accepting ? level : NO_NOTIFICATION);
        notifyIfLoadReached(load.get());
    }

    private void notifyIfLoadReached(int currentLoad) {
        if (currentLoad <= notifyAtLoad.get() && notifyAtLoad.getAndSet(NO_NOTIFICATION) != NO_NOTIFICATION) {
            activeRuns.notifyCapacityFreed();
        }
    }
}
