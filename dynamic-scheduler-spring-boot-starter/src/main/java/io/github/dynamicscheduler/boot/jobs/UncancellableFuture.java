package io.github.dynamicscheduler.boot.jobs;

import java.util.concurrent.CompletableFuture;

/**
 * Wraps the future of an {@code @Async} method. Cancelling that future would complete it while the method still runs,
 * so the next run could overlap it. This one completes only when the method does.
 */
final class UncancellableFuture extends CompletableFuture<Boolean> {

    private UncancellableFuture() {}

    @SuppressWarnings("FutureReturnValueIgnored") // the engine awaits the returned future
    static Object of(CompletableFuture<?> delegate) {
        UncancellableFuture future = new UncancellableFuture();
        var _ = delegate.handle((_, ex) -> ex == null ? future.complete(true) : future.completeExceptionally(ex));
        return future;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return false;
    }
}
