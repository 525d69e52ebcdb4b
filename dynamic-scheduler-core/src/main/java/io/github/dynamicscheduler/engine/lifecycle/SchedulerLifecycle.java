package io.github.dynamicscheduler.engine.lifecycle;

import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.engine.event.ListenerNotifier;
import io.github.dynamicscheduler.engine.support.Waits;
import io.github.dynamicscheduler.monitor.EngineStatus;
import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.store.model.StoredTask;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds the {@link NodeThreads} while the scheduler runs, and supplies defaults while it is stopped. */
public final class SchedulerLifecycle {

    private final LocalNode stoppedNode;
    private final ListenerNotifier notifier;
    private final long shutdownPeriodMillis;
    private volatile @Nullable NodeThreads threads;
    private volatile boolean applicationReady;

    public SchedulerLifecycle(
            LocalNode stoppedNode, ListenerNotifier notifier, long shutdownPeriodMillis, boolean applicationReady) {
        this.stoppedNode = stoppedNode;
        this.notifier = notifier;
        this.shutdownPeriodMillis = shutdownPeriodMillis;
        this.applicationReady = applicationReady;
    }

    /** Does nothing if it is running. If the threads or {@code startListener} throw, it stops again. */
    public synchronized void start(Supplier<NodeThreads> factory, Consumer<LocalNode> startListener) {
        if (threads == null) {
            NodeThreads created = factory.get();
            threads = created;
            try {
                created.start();
                startListener.accept(created.node());
            } catch (RuntimeException | Error ex) {
                stop();
                throw ex;
            }
        }
    }

    public synchronized void stop() {
        try {
            findThreads().ifPresent(running -> {
                running.stop(shutdownPeriodMillis);
                notifier.awaitDelivery(Waits.STOP_TIMEOUT_MILLIS);
            });
        } finally {
            threads = null;
        }
    }

    public boolean isRunning() {
        return threads != null;
    }

    public boolean isApplicationReady() {
        return applicationReady;
    }

    public void onApplicationReady() {
        applicationReady = true;
        findThreads().ifPresent(running -> running.sources().onApplicationReady());
    }

    /** Publishes this node's changed jobs or declared tasks to the cluster at once. */
    public void onVersionChanged() {
        findThreads().ifPresent(running -> running.leaseRenewer().runOnce());
    }

    public void onTaskEdited(StoredTask task) {
        NodeThreads running = threads;
        if (running != null) {
            running.execution().onTaskEdited(task);
        }
    }

    public RuleContext createRuleContext() {
        NodeThreads running = threads;
        return running != null ? running.node().createRuleContext() : stoppedNode.createStoppedRuleContext();
    }

    public boolean canDetectFailures() {
        return findThreads().map(running -> running.node().canDetectFailures()).orElse(true);
    }

    public boolean isSyncBlockedFor(String source, Duration duration) {
        return findThreads().stream()
                .flatMap(running -> running.sources().findBlockedPollers(duration))
                .anyMatch(poller -> poller.getSourceName().equals(source));
    }

    public EngineStatus getStatus(String store, int poolSize) {
        Instant now = Instant.ofEpochMilli(stoppedNode.getTime());
        return findThreads()
                .map(running -> running.execution()
                        .getStatus(store, now, running.leaseRenewer().getFailure()))
                .orElseGet(() -> new EngineStatus(store, now, false, false, null, poolSize, 0, 0, 0));
    }

    Optional<NodeThreads> findThreads() {
        return Optional.ofNullable(threads);
    }
}
