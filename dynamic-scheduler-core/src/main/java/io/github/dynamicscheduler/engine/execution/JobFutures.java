package io.github.dynamicscheduler.engine.execution;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Awaits the future that a job returned, without a thread. */
final class JobFutures {

    /** A plain {@link Future} has no callback, so it is polled. */
    private static final Executor POLL_DELAY =
            CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS, Runnable::run);

    private JobFutures() {}

    static @Nullable Future<?> findFuture(@Nullable Object result) {
        if (result instanceof CompletionStage<?> stage) {
            return stage.toCompletableFuture();
        }
        return result instanceof Future<?> future ? future : null;
    }

    /** Calls {@code callback} once, with the failure or null. */
    static void whenDone(Future<?> future, Executor executor, Consumer<@Nullable Throwable> callback) {
        if (future instanceof CompletableFuture<?> completable) {
            var _ = completable.whenComplete((_, failure) -> callback.accept(unwrap(failure)));
        } else if (future.isDone()) {
            executor.execute(() -> callback.accept(findFailure(future)));
        } else {
            POLL_DELAY.execute(() -> whenDone(future, executor, callback));
        }
    }

    /** {@link Future#exceptionNow()} would return null for an {@link ExecutionException} that has no cause. */
    private static @Nullable Throwable findFailure(Future<?> done) {
        try {
            done.get();
            return null;
        } catch (Exception ex) {
            return unwrap(ex);
        }
    }

    private static @Nullable Throwable unwrap(@Nullable Throwable failure) {
        boolean wrapper = failure instanceof CompletionException || failure instanceof ExecutionException;
        return failure != null && wrapper && failure.getCause() != null ? failure.getCause() : failure;
    }
}
