package io.github.dynamicscheduler.monitor;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The status of this node.
 *
 * @param store what kind of store it uses
 * @param now the time on the store's clock
 * @param running whether it has been started and not stopped
 * @param stalled whether it is running but has not polled for due tasks for the length of a lease
 * @param storeFailure why its last use of the store failed, if it did
 * @param poolSize how many workers it has
 * @param busyWorkers how many of them are in a job
 * @param waitingRuns how many runs it has claimed that wait for a worker
 * @param openRuns how many windows and futures it holds without a worker
 */
public record EngineStatus(
        String store,
        Instant now,
        boolean running,
        boolean stalled,
        @Nullable String storeFailure,
        int poolSize,
        int busyWorkers,
        int waitingRuns,
        int openRuns) {}
