package io.github.dynamicscheduler.engine.event;

import io.github.dynamicscheduler.engine.support.DaemonExecutors;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Delivers events in order on one thread. If the receiver blocks and the queue fills, further events are dropped. */
final class EventQueue {

    private static final Log logger = LogFactory.getLog(EventQueue.class);

    /** Enough for the start and end of 100,000 runs that are due together, unless the heap is small. */
    private static final int CAPACITY =
            (int) Math.min(500_000, Runtime.getRuntime().maxMemory() / 4_000);

    private final ThreadPoolExecutor executor;

    EventQueue(String name) {
        AtomicLong droppedCount = new AtomicLong();
        this.executor = DaemonExecutors.createSerial(name, CAPACITY);
        executor.setRejectedExecutionHandler((_, _) -> {
            if (droppedCount.getAndIncrement() % CAPACITY == 0) {
                logger.error("Event queue '%s' is full at %d events, so events are dropped. The history has them all."
                        .formatted(name, CAPACITY));
            }
        });
    }

    void add(Runnable event) {
        executor.execute(event);
    }

    /** Returns a future that completes when the events so far have been delivered. */
    CompletableFuture<?> getDelivery() {
        boolean idle = executor.getQueue().isEmpty() && executor.getPoolSize() == 0;
        return CompletableFuture.runAsync(() -> {}, idle ? Runnable::run : executor);
    }
}
