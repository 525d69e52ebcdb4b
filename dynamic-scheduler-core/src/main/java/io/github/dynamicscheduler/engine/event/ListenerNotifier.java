package io.github.dynamicscheduler.engine.event;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskFailedException;
import io.github.dynamicscheduler.TaskListener;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.engine.support.Waits;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.text.Text;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ErrorHandler;

/** Calls the application's listeners and its error handler on two separate threads, so that neither delays a run. */
public final class ListenerNotifier implements RunRecordListener {

    private static final Log logger = LogFactory.getLog(ListenerNotifier.class);

    private final List<TaskListener> listeners;
    private final ErrorHandler errorHandler;
    private final EventQueue listenerQueue = new EventQueue("listeners");
    private final EventQueue errorQueue = new EventQueue("error-handler");

    public ListenerNotifier(List<TaskListener> listeners, ErrorHandler errorHandler) {
        this.listeners = List.copyOf(listeners);
        this.errorHandler = errorHandler;
    }

    public void notifyRunStarted(StoredTask task, Claim claim, long startedAt) {
        if (!listeners.isEmpty()) {
            notifyListeners(listener -> listener.runStarted(RunSnapshot.ofClaim(task, claim, startedAt)));
        }
    }

    @Override
    public void onRunRecorded(RunRecord record, @Nullable StoredTask task, long latenessMillis) {
        if (record.outcome() == RunOutcome.LOST) {
            logger.warn("Task %s, attempt %d, was lost on node %s. Its on-crash key decides whether it runs again."
                    .formatted(Text.quote(record.taskId()), record.attempt(), record.node()));
        }
        if (!listeners.isEmpty()) {
            notifyListeners(listener -> listener.runFinished(RunSnapshot.of(record)));
        }
    }

    public void notifyRunFailed(RunRecord record, boolean willRetry, Throwable cause) {
        errorQueue.add(() -> invokeSafely(
                errorHandler,
                handler -> handler.handleError(new TaskFailedException(RunSnapshot.of(record), willRetry, cause))));
    }

    public void notifyTaskOverdue(TaskStatus task) {
        notifyListeners(listener -> listener.taskOverdue(task));
    }

    public void notifyTaskInvalid(String source, InvalidTaskException problem) {
        logger.warn("Task source " + Text.quote(source) + ": " + problem.getMessage());
        notifyListeners(listener -> listener.taskInvalid(source, problem));
    }

    public void notifySourceFailed(String source, Throwable cause) {
        notifyListeners(listener -> listener.sourceFailed(source, cause));
    }

    /** Returns a future that completes when the events so far have been delivered. */
    public CompletableFuture<Void> getDelivery() {
        return CompletableFuture.allOf(listenerQueue.getDelivery(), errorQueue.getDelivery());
    }

    public void awaitDelivery(long timeoutMillis) {
        Waits.waitUntil(getDelivery()::isDone, timeoutMillis);
    }

    private void notifyListeners(Consumer<TaskListener> event) {
        listenerQueue.add(() -> listeners.forEach(listener -> invokeSafely(listener, event)));
    }

    private static <T> void invokeSafely(T receiver, Consumer<T> event) {
        try {
            event.accept(receiver);
        } catch (Throwable ex) {
            logger.error("A task listener or error handler threw an exception", ex);
        }
    }
}
