package io.github.dynamicscheduler.engine.registry;

import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.engine.event.ListenerNotifier;
import io.github.dynamicscheduler.engine.event.RunRecordListener;
import io.github.dynamicscheduler.engine.event.RunSnapshot;
import io.github.dynamicscheduler.engine.support.DeferredActions;
import io.github.dynamicscheduler.engine.support.Waits;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.text.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** The futures that {@link TaskRegistry#runNow} has returned. A run that ends on another node is found by polling. */
public final class RunFutures implements RunRecordListener {

    private static final Log logger = LogFactory.getLog(RunFutures.class);

    private final Store store;
    private final ListenerNotifier notifier;
    private final Executor backgroundExecutor;
    private final Executor pollDelay;
    private final LongSupplier idGenerator;
    private final Map<Long, RunFuture<TaskRun>> pendingByKey = new ConcurrentHashMap<>();
    private final Set<RunFuture<TaskRun>> completing = ConcurrentHashMap.newKeySet();

    public RunFutures(
            Store store,
            ListenerNotifier notifier,
            Executor backgroundExecutor,
            LongSupplier idGenerator,
            long pollIntervalMillis) {
        this.store = store;
        this.notifier = notifier;
        this.backgroundExecutor = backgroundExecutor;
        this.idGenerator = idGenerator;
        this.pollDelay =
                CompletableFuture.delayedExecutor(pollIntervalMillis, TimeUnit.MILLISECONDS, backgroundExecutor);
    }

    /** A future completes after the listeners and the error handler have been called, unless they block. */
    @Override
    public void onRunRecorded(RunRecord record, @Nullable StoredTask task, long latenessMillis) {
        RunFuture<TaskRun> future = pendingByKey.isEmpty() ? null : pendingByKey.get(record.key());
        if (future != null && (task == null || !task.hasRun(record.key()))) {
            pendingByKey.remove(record.key());
            completing.add(future);
            var _ = notifier.getDelivery()
                    .completeOnTimeout(null, 1, TimeUnit.SECONDS)
                    .thenRunAsync(() -> future.complete(RunSnapshot.of(record)), backgroundExecutor)
                    .thenRun(() -> completing.remove(future));
        }
    }

    /** Waits until the future of every recorded run is complete. */
    public void awaitCompletions(long timeoutMillis) {
        Waits.waitUntil(() -> completing.stream().allMatch(RunFuture::isDone), timeoutMillis);
    }

    public void cancelAll() {
        pendingByKey
                .values()
                .forEach(future -> future.completeExceptionally(new CancellationException("The scheduler was closed")));
    }

    /** Passes a new run key to {@code request}. The future is registered first, since the run may end at once. */
    CompletableFuture<TaskRun> trackRun(String taskId, LongConsumer request) {
        long key = idGenerator.getAsLong();
        RunFuture<TaskRun> future = new RunFuture<>(new AtomicReference<>());
        pendingByKey.put(key, future);
        var _ = future.whenComplete((_, _) -> pendingByKey.remove(key));
        try {
            request.accept(key);
        } catch (RuntimeException ex) {
            future.completeExceptionally(ex);
            throw ex;
        }
        DeferredActions transaction = DeferredActions.findCurrent(store.getTaskStore());
        if (transaction == null) {
            schedulePoll(taskId, key);
            return future;
        }
        future.setUncommittedThread(Thread.currentThread());
        Runnable onCommit = () -> {
            future.setUncommittedThread(null);
            pollDelay.execute(() -> pollRun(taskId, key));
        };
        transaction.add(List.of(), onCommit, () -> {
            future.setUncommittedThread(null);
            future.completeExceptionally(
                    new CancellationException("The transaction that requested the run rolled back"));
        });
        return future;
    }

    private void schedulePoll(String taskId, long key) {
        if (store.isShared()) {
            pollDelay.execute(() -> pollRun(taskId, key));
        }
    }

    private void pollRun(String taskId, long key) {
        RunFuture<TaskRun> future = pendingByKey.get(key);
        if (future == null) {
            return;
        }
        try {
            StoredTask task = store.getTaskStore().findTask(taskId);
            if (task == null || !task.hasRun(key)) {
                store.getHistoryStore().findRuns(taskId, null, null, 1_000).stream()
                        .filter(record -> record.key() == key)
                        .max(Comparator.comparingInt(RunRecord::attempt))
                        .ifPresentOrElse(
                                record -> onRunRecorded(record, null, 0),
                                () -> future.completeExceptionally(new IllegalStateException(
                                        "The run has ended, and its record is no longer in the history")));
                return;
            }
        } catch (RuntimeException ex) {
            logger.debug("Failed to poll a requested run of task " + Text.quote(taskId) + "; retrying", ex);
        }
        schedulePoll(taskId, key);
    }
}
