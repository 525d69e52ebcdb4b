package io.github.dynamicscheduler.engine.registry;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** The result of a requested run. It rejects a wait inside the requesting transaction, which could never end. */
final class RunFuture<T> extends CompletableFuture<T> {

    /** The thread whose transaction has yet to commit, shared with the futures that depend on this one. */
    private final AtomicReference<@Nullable Thread> uncommittedThread;

    RunFuture(AtomicReference<@Nullable Thread> uncommittedThread) {
        this.uncommittedThread = uncommittedThread;
    }

    void setUncommittedThread(@Nullable Thread thread) {
        uncommittedThread.set(thread);
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new RunFuture<>(uncommittedThread);
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        checkCommitted();
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        checkCommitted();
        return super.get(timeout, unit);
    }

    @Override
    public T join() {
        checkCommitted();
        return super.join();
    }

    private void checkCommitted() {
        Assert.state(
                !Thread.currentThread().equals(uncommittedThread.get()),
                "The run starts when this transaction commits, so it cannot be awaited inside it. Wait after the commit.");
    }
}
