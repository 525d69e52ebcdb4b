package io.github.dynamicscheduler.engine.lifecycle;

import io.github.dynamicscheduler.engine.cluster.ClaimRecovery;
import io.github.dynamicscheduler.engine.cluster.LeaseRenewer;
import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.engine.execution.ExecutionPipeline;
import io.github.dynamicscheduler.engine.support.BackgroundLoop;
import io.github.dynamicscheduler.engine.support.DaemonExecutors;
import io.github.dynamicscheduler.engine.support.TimerQueue;
import io.github.dynamicscheduler.engine.support.Waits;
import io.github.dynamicscheduler.engine.sync.SourcePolling;
import io.github.dynamicscheduler.text.Text;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** The threads of one {@link LocalNode}, and the order in which they start and stop. */
public record NodeThreads(
        LocalNode node,
        TimerQueue timers,
        LeaseRenewer leaseRenewer,
        ClaimRecovery recovery,
        SourcePolling sources,
        ExecutionPipeline execution,
        MaintenanceLoop maintenance) {

    private static final Log logger = LogFactory.getLog(NodeThreads.class);

    /** Nothing is claimed until the claims of dead nodes are recovered and each source has had its first sync. */
    void start() {
        execution.startWorkersAndWriter();
        leaseRenewer.runOnce();
        List.of(timers, leaseRenewer).forEach(BackgroundLoop::start);
        recovery.runOnce();
        sources.start();
        execution.startDispatching();
        List.of(recovery, maintenance).forEach(BackgroundLoop::start);
    }

    /** The lease is renewed until the last outcome is written, so that no other node recovers a run that is ending. */
    void stop(long shutdownPeriodMillis) {
        getAuxiliaryLoops().forEach(BackgroundLoop::requestStop);
        execution.stop(shutdownPeriodMillis);
        BackgroundLoop.stopAll(getAuxiliaryLoops(), 500);
        execution.stopWriter();
        BackgroundLoop.stopAll(List.of(timers, leaseRenewer), Waits.STOP_TIMEOUT_MILLIS);
        // On another thread, so that an unreachable store does not block the shutdown.
        Runnable deregister = () -> {
            leaseRenewer.deregisterNode();
            maintenance.flushStatistics();
        };
        CompletableFuture<Void> result =
                CompletableFuture.runAsync(deregister, DaemonExecutors.createUnbounded("deregistration"));
        if (!Waits.waitUntil(result::isDone, Waits.STOP_TIMEOUT_MILLIS) || result.isCompletedExceptionally()) {
            logger.warn("Failed to deregister node %s within %d ms. Its lease will expire."
                    .formatted(Text.quote(node.getId()), Waits.STOP_TIMEOUT_MILLIS));
        }
    }

    /** Returns the loops that no run in progress depends on. */
    List<BackgroundLoop> getAuxiliaryLoops() {
        return Stream.concat(sources.streamLoops(), Stream.of(recovery, maintenance))
                .toList();
    }
}
