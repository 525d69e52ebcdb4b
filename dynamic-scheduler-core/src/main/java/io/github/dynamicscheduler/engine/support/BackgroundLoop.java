package io.github.dynamicscheduler.engine.support;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.text.Text;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * A thread that runs an iteration, sleeps until the time that it returned, and continues whatever it throws. An
 * iteration may run early, so it must check the clock itself.
 */
public abstract class BackgroundLoop {

    private static final long MAX_BACKOFF_MILLIS = 1_000;
    private static final long LOG_INTERVAL_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Log logger = LogFactory.getLog(getClass());
    private final Clock clock;
    private final long maxSleepMillis;
    private final Thread thread;
    private final ReentrantLock iterationLock = new ReentrantLock();
    private final AtomicLong wakeTime = new AtomicLong(NEVER);
    private volatile boolean stopped;
    private volatile @Nullable Throwable failure;
    private long loggedAtNanos = System.nanoTime() - LOG_INTERVAL_NANOS;
    private boolean failureLogged;

    /** Sleeps last at most {@code maxSleepMillis} of real time, so that a jump of the clock is detected. */
    protected BackgroundLoop(String name, Clock clock, long maxSleepMillis) {
        this.clock = clock;
        this.maxSleepMillis = maxSleepMillis;
        this.thread =
                Thread.ofPlatform().name("dynamic-scheduler-" + name).daemon().unstarted(this::runLoop);
    }

    /** Stops {@code loops}, and interrupts any whose iteration does not end within {@code timeoutMillis}. */
    public static void stopAll(List<? extends BackgroundLoop> loops, long timeoutMillis) {
        loops.forEach(BackgroundLoop::requestStop);
        for (BackgroundLoop loop : loops) {
            if (!Waits.waitUntil(() -> !loop.thread.isAlive(), timeoutMillis)) {
                loop.interrupt();
            }
        }
    }

    /** Does the work, and returns the time of the next iteration. */
    protected abstract long runIteration();

    protected long getMaxSleepMillis() {
        return maxSleepMillis;
    }

    public final void start() {
        thread.start();
    }

    /** Starts a thread that keeps the JVM alive. */
    public final void startNonDaemon() {
        thread.setDaemon(false);
        start();
    }

    public final void requestStop() {
        stopped = true;
        LockSupport.unpark(thread);
    }

    public final void interrupt() {
        thread.interrupt();
    }

    /** Makes the next iteration start no later than {@code time}. */
    public final void wakeBy(long time) {
        if (time < wakeTime.get()) {
            wakeTime.accumulateAndGet(time, Math::min);
            LockSupport.unpark(thread);
        }
    }

    /** Runs an iteration on the calling thread, between those of the loop. */
    public final void runOnce() {
        iterationLock.lock();
        try {
            wakeTime.set(NEVER);
            wakeBy(stopped ? NEVER : runIteration());
        } finally {
            iterationLock.unlock();
        }
    }

    /** Returns what the last iteration threw, if anything. */
    public final @Nullable Throwable getFailure() {
        return failure;
    }

    private void runLoop() {
        for (long backoffMillis = 0; !stopped; Thread.interrupted()) {
            try {
                runOnce();
                clearFailure();
                backoffMillis = 0;
                sleepUntilWakeTime();
            } catch (Throwable ex) {
                recordFailure(ex);
                backoffMillis = Math.min(MAX_BACKOFF_MILLIS, backoffMillis * 2 + 25);
                Waits.waitUntil(() -> stopped, backoffMillis);
            }
        }
    }

    private void sleepUntilWakeTime() {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(getMaxSleepMillis());
        while (!stopped) {
            Thread.interrupted();
            long nanos = System.nanoTime();
            long remaining = Math.min(deadline - nanos, getNanosUntil(wakeTime.get()));
            if (remaining <= 0) {
                return;
            }
            deadline = nanos + remaining;
            LockSupport.parkNanos(remaining);
        }
    }

    /** Subtracts the elapsed part of the current millisecond, which would otherwise add to every run's lateness. */
    private long getNanosUntil(long time) {
        Instant now = clock.instant();
        long millis = now.toEpochMilli();
        return time <= millis
                ? 0
                : TimeUnit.MILLISECONDS.toNanos(time - millis) - now.getLong(ChronoField.NANO_OF_SECOND) % 1_000_000;
    }

    private void recordFailure(Throwable ex) {
        failure = ex;
        if (!stopped && System.nanoTime() - loggedAtNanos >= LOG_INTERVAL_NANOS) {
            loggedAtNanos = System.nanoTime();
            failureLogged = true;
            logger.warn(
                    "Thread " + Text.quote(thread.getName()) + " failed and is retrying (logged once a minute)", ex);
        }
    }

    private void clearFailure() {
        failure = null;
        if (failureLogged) {
            failureLogged = false;
            logger.info("Thread " + Text.quote(thread.getName()) + " has recovered");
        }
    }
}
