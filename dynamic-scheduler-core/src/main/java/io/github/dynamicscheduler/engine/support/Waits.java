package io.github.dynamicscheduler.engine.support;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Polls a condition in real time, where a signal of its own is not worthwhile: at start-up, at shutdown and in tests. */
public final class Waits {

    /** The timeout of each shutdown step that normally takes no time. */
    public static final long STOP_TIMEOUT_MILLIS = 3_000;

    private static final long MAX_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private Waits() {}

    /** Returns whether {@code condition} became true. An interrupt does not end the wait, and is restored afterwards. */
    public static boolean waitUntil(BooleanSupplier condition, long timeoutMillis) {
        long start = System.nanoTime();
        boolean interrupted = false;
        try {
            while (!condition.getAsBoolean()) {
                long elapsed = System.nanoTime() - start;
                if (elapsed / 1_000_000 >= timeoutMillis) {
                    return false;
                }
                interrupted |= Thread.interrupted();
                LockSupport.parkNanos(Math.min(MAX_POLL_NANOS, 10_000 + elapsed / 4));
            }
            return true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
