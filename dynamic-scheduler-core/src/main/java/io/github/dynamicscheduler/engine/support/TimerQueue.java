package io.github.dynamicscheduler.engine.support;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import java.time.Clock;
import java.util.Comparator;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs short actions at given times, on a thread that neither application code nor the store can block. */
public final class TimerQueue extends BackgroundLoop {

    private final Clock clock;
    private final AtomicLong sequence = new AtomicLong();
    private final ConcurrentSkipListSet<Timer> timers =
            new ConcurrentSkipListSet<>(Comparator.comparingLong(Timer::time).thenComparingLong(Timer::sequence));

    public TimerQueue(Clock clock) {
        super("timers", clock, 1_000);
        this.clock = clock;
    }

    public long getTime() {
        return clock.millis();
    }

    public Timer schedule(long time, Runnable action) {
        Timer timer = new Timer(time, sequence.incrementAndGet(), action);
        timers.add(timer);
        wakeBy(time);
        return timer;
    }

    public void cancel(@Nullable Timer timer) {
        if (timer != null) {
            timers.remove(timer);
        }
    }

    public long getNextTime() {
        return timers.stream().findFirst().map(Timer::time).orElse(NEVER);
    }

    @Override
    protected long runIteration() {
        for (Timer timer : timers) {
            if (timer.time() > getTime()) {
                return timer.time();
            }
            if (timers.remove(timer)) {
                timer.action().run();
            }
        }
        return NEVER;
    }

    /** A scheduled action. Actions with the same time run in order of {@code sequence}. */
    public record Timer(long time, long sequence, Runnable action) {}
}
