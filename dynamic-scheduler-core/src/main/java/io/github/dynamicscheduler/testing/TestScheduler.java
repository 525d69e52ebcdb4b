package io.github.dynamicscheduler.testing;

import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.engine.SchedulerBuilder;
import io.github.dynamicscheduler.engine.lifecycle.SchedulerStepper;
import io.github.dynamicscheduler.store.memory.MemoryStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * The real engine on the memory store and a clock that moves only on request. In a Spring Boot test, a bean of this
 * type drives the application's scheduler.
 *
 * <p>Moving the clock stops at each time when something is due and waits for the runs, their futures and the listeners.
 * A run that takes over ten seconds of real time is left running. Sources are read before each move.
 */
public final class TestScheduler implements AutoCloseable {

    private final ManualClock clock;
    private final Set<String> unawaitedJobs = ConcurrentHashMap.newKeySet();
    private volatile @Nullable DynamicScheduler scheduler;

    private TestScheduler(Instant start) {
        this.clock = new ManualClock(new AtomicLong(start.toEpochMilli()), ZoneOffset.UTC);
    }

    /** A scheduler whose clock stands at this time. */
    public static TestScheduler at(Instant start) {
        return new TestScheduler(start);
    }

    /** Builds a scheduler on this clock, and starts it. */
    public DynamicScheduler start(SchedulerBuilder builder) {
        DynamicScheduler built = build(builder);
        built.start();
        return built;
    }

    /** Builds a scheduler on this clock, for an application context to start. */
    public DynamicScheduler build(SchedulerBuilder builder) {
        return drive(builder.store(new MemoryStore(clock)).build());
    }

    /** Drives a scheduler whose store already uses {@link #clock()}, in place of any other. */
    public DynamicScheduler drive(DynamicScheduler scheduler) {
        this.scheduler = scheduler;
        return scheduler;
    }

    /** Lets time pass while a job's runs are in progress, as a test of overlap or a timeout needs. */
    public TestScheduler leaveRunning(String job) {
        unawaitedJobs.add(job);
        return this;
    }

    /** The scheduler's registry. */
    public TaskRegistry registry() {
        return getScheduler();
    }

    /** The clock, for jobs that should use it too. */
    public Clock clock() {
        return clock;
    }

    /** The time on the clock. */
    public Instant now() {
        return clock.instant();
    }

    /** Moves the clock on, and returns when all that fell due has run. Zero runs what is due now. */
    public void advanceBy(Duration duration) {
        advanceTo(now().plus(duration));
    }

    /** Moves the clock on to a time, and returns when all that fell due has run. */
    public void advanceTo(Instant time) {
        long target = time.toEpochMilli();
        Assert.isTrue(target >= clock.millis(), () -> "The clock is at " + now() + " and cannot go back to " + time);
        SchedulerStepper stepper = getScheduler().getStepper();
        stepper.runAuxiliaryLoops();
        for (long next = runUntilIdle(); clock.millis() < target; next = runUntilIdle()) {
            clock.time.set(Math.min(next, target));
        }
        stepper.runAuxiliaryLoops();
        runUntilIdle();
    }

    /** Sets the clock, forward or back, as if the process had been suspended or the clock changed. Then runs what is due. */
    public void jumpTo(Instant time) {
        runUntilIdle();
        clock.time.set(time.toEpochMilli());
        runUntilIdle();
    }

    /** Closes the scheduler, interrupting what is still running. */
    @Override
    public void close() {
        DynamicScheduler running = scheduler;
        if (running != null) {
            running.getStepper().interruptRuns();
            running.close();
        }
    }

    private long runUntilIdle() {
        return getScheduler().getStepper().runUntilIdle(unawaitedJobs::contains);
    }

    private DynamicScheduler getScheduler() {
        DynamicScheduler current = scheduler;
        Assert.state(
                current != null, "This TestScheduler has no scheduler yet. Call start(), or declare it as a bean.");
        return current;
    }

    private static final class ManualClock extends Clock {

        private final AtomicLong time;
        private final ZoneId zone;

        ManualClock(AtomicLong time, ZoneId zone) {
            this.time = time;
            this.zone = zone;
        }

        @Override
        public Instant instant() {
            return Instant.ofEpochMilli(time.get());
        }

        @Override
        public ZoneId getZone() {
            return zone;
        }

        @Override
        public Clock withZone(ZoneId other) {
            return new ManualClock(time, other);
        }
    }
}
