package io.github.dynamicscheduler.engine.lifecycle;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.engine.event.ListenerNotifier;
import io.github.dynamicscheduler.engine.execution.ManualDriver;
import io.github.dynamicscheduler.engine.registry.RunFutures;
import io.github.dynamicscheduler.engine.support.BackgroundLoop;
import java.util.function.Predicate;

/** Drives a scheduler on the calling thread, for {@code TestScheduler}. It does nothing while the scheduler is stopped. */
public final class SchedulerStepper {

    private final SchedulerLifecycle lifecycle;
    private final ListenerNotifier notifier;
    private final RunFutures futures;

    public SchedulerStepper(SchedulerLifecycle lifecycle, ListenerNotifier notifier, RunFutures futures) {
        this.lifecycle = lifecycle;
        this.notifier = notifier;
        this.futures = futures;
    }

    /** Runs the loops that otherwise follow real time: syncs, start-up runs, claim recovery and maintenance. */
    public void runAuxiliaryLoops() {
        lifecycle.findThreads().ifPresent(threads -> threads.getAuxiliaryLoops().forEach(BackgroundLoop::runOnce));
    }

    /** Renews the lease, which on a shared store expires when the clock jumps. */
    public void renewLease() {
        lifecycle.findThreads().ifPresent(threads -> threads.leaseRenewer().runOnce());
    }

    /** Stops the runs in progress, so that a shutdown need not wait for them. */
    public void interruptRuns() {
        lifecycle.findThreads().ifPresent(threads -> threads.execution().interruptRuns());
    }

    /** Runs all that is due, without waiting for {@code unawaitedJobs}, and returns the next time at which anything is. */
    public long runUntilIdle(Predicate<String> unawaitedJobs) {
        return lifecycle
                .findThreads()
                .map(threads -> threads.execution()
                        .createDriver(unawaitedJobs)
                        .runUntilIdle(threads.timers(), this::awaitCallbacks))
                .orElse(NEVER);
    }

    private void awaitCallbacks() {
        notifier.awaitDelivery(ManualDriver.IDLE_TIMEOUT_MILLIS);
        futures.awaitCompletions(ManualDriver.IDLE_TIMEOUT_MILLIS);
    }
}
