package io.github.dynamicscheduler.benchmarks;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;

/** Cases that measure the delay between a fire time and the start of its job. */
final class LatenessBenchmark {

    private static final List<ZoneId> ZONES = ZoneId.getAvailableZoneIds().stream()
            .filter(id -> id.matches("(America|Asia|Australia|Europe)/.*"))
            .sorted()
            .map(ZoneId::of)
            .toList();

    private static final Duration SETUP_MARGIN = Duration.ofMillis(200);

    /** Determines how far in the future the next iteration's fire time must be. */
    private Duration lastSetupDuration = Duration.ofMillis(500);

    /** Daily cron tasks that all have the same fire time. */
    static BenchmarkCase.Iteration createBurst(int taskCount) {
        LatenessBenchmark benchmark = new LatenessBenchmark();
        String name = "%,d crons due on one second, p99 lateness".formatted(taskCount);
        return fixture -> benchmark.measureLateness(
                fixture,
                name,
                taskCount,
                fireTime ->
                        TaskSpec.createList(taskCount, index -> createDailyTask(index, fireTime, TaskSpec.ZONE, "")));
    }

    /** A burst whose tasks have 6,000 distinct pairs of cron expression and zone. */
    static BenchmarkCase.Iteration createVariedBurst(int taskCount) {
        LatenessBenchmark benchmark = new LatenessBenchmark();
        String name = "%,d due on one second, 6,000 crons in 100 zones, p99 lateness".formatted(taskCount);
        return fixture -> benchmark.measureLateness(
                fixture,
                name,
                taskCount,
                fireTime -> TaskSpec.createList(
                        taskCount,
                        index -> createDailyTask(index, fireTime, ZONES.get(index % 100 * 2), "," + index / 100 % 60)));
    }

    /** One one-off task every 10 ms. */
    static BenchmarkCase.Iteration createLightLoad(int taskCount) {
        LatenessBenchmark benchmark = new LatenessBenchmark();
        return fixture -> benchmark.measureLateness(
                fixture,
                "100 one-offs a second, p99 lateness",
                taskCount,
                fireTime -> TaskSpec.createList(
                        taskCount, index -> TaskSpec.ofOneOff(index, fireTime.plusMillis(10L * index))));
    }

    private static TaskSpec createDailyTask(int index, Instant fireTime, ZoneId zone, String extraMinutes) {
        LocalTime time = LocalTime.ofInstant(fireTime, zone);
        return TaskSpec.ofCron(
                index,
                time.getSecond() + " " + time.getMinute() + extraMinutes + " " + time.getHour() + " * * ?",
                zone,
                fireTime);
    }

    /** Returns no metric if the setup overruns the fire time, so that {@link ForkRunner} repeats the iteration. */
    private List<Metric> measureLateness(
            BenchmarkFixture fixture, String name, int taskCount, Function<Instant, List<TaskSpec>> taskFactory)
            throws Exception {
        RunRecorder recorder = new RunRecorder(taskCount);
        fixture.createSchedulers(recorder);
        Instant setupStart = Instant.now();
        Instant fireTime = setupStart
                .plus(lastSetupDuration.multipliedBy(5).dividedBy(4))
                .plus(SETUP_MARGIN)
                .plusSeconds(1)
                .truncatedTo(ChronoUnit.SECONDS);
        List<TaskSpec> tasks = taskFactory.apply(fireTime);
        fixture.loadTasks(tasks, Long.MAX_VALUE);
        fixture.prepareMeasurement();
        fixture.startSchedulers();
        lastSetupDuration = Duration.between(setupStart, Instant.now());
        if (Instant.now().plus(SETUP_MARGIN).isAfter(fireTime)) {
            return List.of();
        }
        Instant deadline = tasks.getLast().fireTime().plus(fixture.getTimeout());
        boolean completed = BenchmarkFixture.waitUntil(
                () -> recorder.getRunCount() >= taskCount,
                System.nanoTime() + Duration.between(Instant.now(), deadline).toNanos());
        fixture.stopSchedulers();
        return List.of(new Metric(name, "ms", recorder.getP99LatenessMillis(tasks, deadline), !completed));
    }
}
