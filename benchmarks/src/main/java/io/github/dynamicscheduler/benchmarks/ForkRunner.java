package io.github.dynamicscheduler.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The main class of a forked JVM, which runs one scenario on one peer. Arguments: scenario, peer, case names. */
public final class ForkRunner {

    private static final Duration STEP_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration MEASUREMENT_DURATION = Duration.ofSeconds(5);

    private final Scenario scenario;
    private final Peer peer;
    private final @Nullable DelayProxy proxy;

    private ForkRunner(Scenario scenario, Peer peer) throws IOException {
        this.scenario = scenario;
        this.peer = peer;
        this.proxy = scenario.hasFeature(Scenario.Feature.NETWORK_DELAY)
                ? new DelayProxy(requireNonNull(scenario.server()).getAddress())
                : null;
    }

    public static void main(String[] args) throws Exception {
        // A peer's threads would keep the JVM alive after a failure.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            thread.getThreadGroup().uncaughtException(thread, failure);
            System.exit(1);
        });
        ForkRunner runner = new ForkRunner(Suite.getScenario(args[0]), Peer.valueOf(args[1]));
        List<String> caseNames = List.of(args).subList(2, args.length);
        for (BenchmarkCase benchmarkCase : runner.scenario.cases()) {
            if (caseNames.contains(benchmarkCase.name())) {
                runner.warmUp(benchmarkCase);
                Metric.groupByName(runner.measureCase(benchmarkCase))
                        .values()
                        .forEach(samples ->
                                System.out.println(Metric.findMedian(samples).toLine()));
            }
        }
        System.exit(0);
    }

    private void warmUp(BenchmarkCase benchmarkCase) throws Exception {
        long deadlineNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(benchmarkCase.warmUpSeconds());
        for (long remainingNanos; (remainingNanos = deadlineNanos - System.nanoTime()) > 0; ) {
            runIteration(benchmarkCase, Duration.ofNanos(remainingNanos / 2).plusSeconds(1));
        }
    }

    private List<Metric> measureCase(BenchmarkCase benchmarkCase) throws Exception {
        List<Metric> metrics = new ArrayList<>();
        long deadlineNanos = System.nanoTime() + MEASUREMENT_DURATION.toNanos();
        for (int i = 0;
                metrics.isEmpty() || (i < benchmarkCase.maxIterations() && System.nanoTime() < deadlineNanos);
                i++) {
            metrics.addAll(runIteration(benchmarkCase, STEP_TIMEOUT));
        }
        return metrics;
    }

    private List<Metric> runIteration(BenchmarkCase benchmarkCase, Duration timeout) throws Exception {
        try (BenchmarkFixture fixture = new BenchmarkFixture(scenario, peer, proxy, timeout)) {
            List<Metric> metrics = benchmarkCase.iteration().run(fixture);
            metrics.forEach(metric -> System.err.println(LocalTime.now(ZoneOffset.UTC) + " " + metric));
            return metrics;
        }
    }
}
