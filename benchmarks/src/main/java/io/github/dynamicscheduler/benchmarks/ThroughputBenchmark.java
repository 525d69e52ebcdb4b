package io.github.dynamicscheduler.benchmarks;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.util.Assert;

/** Cases that measure operations per second. */
final class ThroughputBenchmark {

    private ThroughputBenchmark() {}

    /** Creates due one-offs, and measures from the first start until the last outcome is stored. */
    static List<Metric> measureDrain(BenchmarkFixture fixture, int taskCount) throws Exception {
        RunRecorder recorder = new RunRecorder(taskCount);
        fixture.createSchedulers(recorder);
        List<TaskSpec> tasks = createDueTasks(taskCount);
        long startNanos = System.nanoTime();
        int loadedCount = fixture.loadTasks(tasks, fixture.computeDeadlineNanos());
        Metric createRate =
                Metric.ofRate("Create in batches of 1,000", loadedCount, taskCount, System.nanoTime() - startNanos);
        return List.of(
                createRate,
                measureRunRate(
                        fixture, recorder, "Drain %,d due one-offs".formatted(taskCount), loadedCount, taskCount));
    }

    /** Measures the percentage of worker time spent in jobs, with a backlog of 4 s. */
    static List<Metric> measureUtilization(BenchmarkFixture fixture, int jobMillis) throws Exception {
        int taskCount = 4_000 / jobMillis * SchedulerAdapter.WORKER_COUNT;
        RunRecorder recorder = new RunRecorder(taskCount, Duration.ofMillis(jobMillis));
        fixture.createSchedulers(recorder);
        fixture.loadTasks(createDueTasks(taskCount), fixture.computeDeadlineNanos());
        Metric rate = measureRunRate(
                fixture, recorder, "Workers busy with jobs of %,d ms".formatted(jobMillis), taskCount, taskCount);
        return List.of(new Metric(
                rate.name(), "%", rate.value() * jobMillis / 10 / SchedulerAdapter.WORKER_COUNT, rate.timedOut()));
    }

    static List<Metric> measureSingleCreates(BenchmarkFixture fixture, int taskCount) throws Exception {
        SchedulerAdapter scheduler = fixture.createSchedulers(new RunRecorder(0));
        Instant tomorrow = Instant.now().plus(Duration.ofDays(1));
        List<TaskSpec> tasks = TaskSpec.createList(taskCount, index -> TaskSpec.ofOneOff(index, tomorrow));
        fixture.startSchedulers();
        return List.of(measureCallRate(fixture, "Create one by one", tasks, scheduler::add));
    }

    /** Adds cron tasks one by one, and measures the retained heap with and without their ids and expressions. */
    static List<Metric> measureAdds(BenchmarkFixture fixture, int taskCount, int distinctCronCount) throws Exception {
        String name = "Add %,d, %s"
                .formatted(
                        taskCount,
                        distinctCronCount == taskCount ? "all distinct" : distinctCronCount + " distinct crons");
        SchedulerAdapter scheduler = fixture.createSchedulers(new RunRecorder(0));
        fixture.startSchedulers();
        long baselineBytes = BenchmarkFixture.measureLiveHeapBytes();
        List<TaskSpec> tasks = new ArrayList<>(
                TaskSpec.createList(taskCount, index -> TaskSpec.ofCronVariant(index, index % distinctCronCount)));
        long bytesWithInput = BenchmarkFixture.measureLiveHeapBytes();
        Metric rate = measureCallRate(fixture, name, tasks, scheduler::add);
        Metric duration = new Metric(name, "ms", taskCount * 1000.0 / rate.value(), rate.timedOut());
        if (distinctCronCount < taskCount || rate.timedOut()) {
            return List.of(duration);
        }
        double netBytesPerTask = (double) (BenchmarkFixture.measureLiveHeapBytes() - bytesWithInput) / taskCount;
        tasks.clear();
        double totalBytesPerTask = (double) (BenchmarkFixture.measureLiveHeapBytes() - baselineBytes) / taskCount;
        return List.of(
                duration,
                Metric.of(name + ": heap per task", "B", totalBytesPerTask),
                Metric.of(name + ": the same, less id and cron text", "B", netBytesPerTask));
    }

    static List<Metric> measureReschedules(BenchmarkFixture fixture, int taskCount) throws Exception {
        SchedulerAdapter scheduler = fixture.createSchedulers(new RunRecorder(0));
        fixture.startSchedulers();
        int loadedCount = fixture.loadTasks(
                TaskSpec.createList(taskCount, index -> TaskSpec.ofCronVariant(index, index % 200)),
                fixture.computeDeadlineNanos());
        List<TaskSpec> rescheduledTasks =
                TaskSpec.createList(loadedCount, index -> TaskSpec.ofCronVariant(index, (index + 7) % 200));
        fixture.prepareMeasurement();
        return List.of(measureCallRate(
                fixture, "Reschedule each of %,d".formatted(taskCount), rescheduledTasks, scheduler::reschedule));
    }

    private static List<TaskSpec> createDueTasks(int taskCount) {
        Instant now = Instant.now();
        return TaskSpec.createList(
                taskCount, index -> TaskSpec.ofOneOff(index, now.minusNanos(100_000L * (taskCount - index))));
    }

    private static Metric measureRunRate(
            BenchmarkFixture fixture, RunRecorder recorder, String name, int loadedCount, int expectedCount)
            throws Exception {
        fixture.prepareMeasurement();
        fixture.startSchedulers();
        Assert.state(
                BenchmarkFixture.waitUntil(
                        () -> recorder.getRunCount() > 0, System.nanoTime() + TimeUnit.MINUTES.toNanos(1)),
                "No task started within 1 minute");
        BenchmarkFixture.waitUntil(
                () -> recorder.getRunCount() >= loadedCount && fixture.isIdle(), fixture.computeDeadlineNanos());
        long endNanos = System.nanoTime();
        int runCount = recorder.getRunCount();
        fixture.stopSchedulers();
        return Metric.ofRate(
                name,
                Math.min(runCount, recorder.getStartTimes().size()),
                expectedCount,
                endNanos - recorder.getFirstStartNanos());
    }

    private static Metric measureCallRate(
            BenchmarkFixture fixture, String name, List<TaskSpec> tasks, TaskOperation operation) throws Exception {
        long deadlineNanos = fixture.computeDeadlineNanos();
        long startNanos = System.nanoTime();
        int completedCount = 0;
        while (completedCount < tasks.size() && (completedCount % 100 != 99 || System.nanoTime() < deadlineNanos)) {
            operation.apply(tasks.get(completedCount++));
        }
        return Metric.ofRate(name, completedCount, tasks.size(), System.nanoTime() - startNanos);
    }

    private interface TaskOperation {
        void apply(TaskSpec task) throws Exception;
    }
}
