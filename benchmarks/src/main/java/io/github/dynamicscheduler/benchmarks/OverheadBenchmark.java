package io.github.dynamicscheduler.benchmarks;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.context.ConfigurableApplicationContext;

/** Cases that measure the scheduler's overhead: start-up time, CPU time and heap. */
final class OverheadBenchmark {

    private OverheadBenchmark() {}

    /** Measures the start-up time of an application with no tasks, in a cold JVM. */
    static List<Metric> measureStartUp() {
        long startNanos = System.nanoTime();
        ConfigurableApplicationContext context = BenchmarkApplication.run(_ -> {});
        double millis = (System.nanoTime() - startNanos) / 1e6;
        context.close();
        return List.of(Metric.of("Start of an application with no tasks", "ms", millis));
    }

    /** Measures process CPU time per run, including history and garbage collection, after a 10 s warm-up. */
    static List<Metric> measureCpuPerRun(BenchmarkFixture fixture, int taskCount) throws Exception {
        RunRecorder recorder = startEverySecondTasks(fixture, taskCount);
        TimeUnit.SECONDS.sleep(10);
        int initialRunCount = recorder.getRunCount();
        Duration initialCpuTime = BenchmarkFixture.getProcessCpuTime();
        TimeUnit.SECONDS.sleep(8);
        double nanos = (double) BenchmarkFixture.getProcessCpuTime()
                        .minus(initialCpuTime)
                        .toNanos()
                / (recorder.getRunCount() - initialRunCount);
        return List.of(
                Metric.of("%,d crons that fire each second, CPU time per run".formatted(taskCount), "ns", nanos));
    }

    /** Measures the live heap every minute while tasks fire each second. */
    static List<Metric> measureHeapOverTime(BenchmarkFixture fixture, int taskCount, int minutes) throws Exception {
        RunRecorder recorder = startEverySecondTasks(fixture, taskCount);
        List<Metric> metrics = new ArrayList<>();
        for (int minute = 1; minute <= minutes; minute++) {
            TimeUnit.MINUTES.sleep(1);
            metrics.add(Metric.of("Heap after minute " + minute, "MB", BenchmarkFixture.measureLiveHeapBytes() / 1e6));
        }
        metrics.add(Metric.of("Runs", "/s", recorder.getRunCount() / 60.0 / minutes));
        return metrics;
    }

    private static RunRecorder startEverySecondTasks(BenchmarkFixture fixture, int taskCount) throws Exception {
        RunRecorder recorder = new RunRecorder(0);
        fixture.createSchedulers(recorder);
        fixture.loadTasks(
                TaskSpec.createList(
                        taskCount, index -> TaskSpec.ofCron(index, "* * * * * ?", TaskSpec.ZONE, Instant.MAX)),
                fixture.computeDeadlineNanos());
        fixture.startSchedulers();
        return recorder;
    }
}
