package io.github.dynamicscheduler.benchmarks;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.cron.CronExpression;
import io.github.dynamicscheduler.cron.Dialect;
import java.text.ParseException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Computes the next fire time of a parsed expression. The start times span a year, which defeats result caches. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class CronBenchmark {

    private static final List<String> EXPRESSIONS = List.of(
            "0/5 * * * * ?",
            "0 0/15 * * * ?",
            "0 0 * * * ?",
            "0 30 2 * * ?",
            "0 0 9 ? * MON-FRI",
            "0 0/30 8-18 ? * MON-FRI",
            "0 0 0 1 * ?",
            "0 0 18 L * ?");

    private static final List<ZonedDateTime> START_TIMES = IntStream.range(0, 1021)
            .mapToObj(i -> Instant.parse("2027-01-01T00:00:00Z")
                    .plusSeconds(i * 30_887L)
                    .atZone(TaskSpec.ZONE))
            .toList();

    @Param("DYNAMIC")
    public String peer = "";

    private final List<Evaluator> evaluators = new ArrayList<>();
    private int callCount;

    static List<Metric> run(Peer peer) throws RunnerException {
        double nanos = new Runner(new OptionsBuilder()
                        .include(CronBenchmark.class.getName())
                        .param("peer", peer.name())
                        .forks(1)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getScore();
        return List.of(Metric.of("Next time, 8 typical expressions", "ns", nanos));
    }

    @Setup(Level.Trial)
    public void parseExpressions() throws ParseException {
        for (String expression : EXPRESSIONS) {
            evaluators.add(createEvaluator(expression));
        }
    }

    @Benchmark
    public long computeNextTime() {
        callCount = (callCount + 1) & Integer.MAX_VALUE;
        return evaluators.get(callCount % 8).getNextEpochSecond(START_TIMES.get(callCount % 1021));
    }

    private Evaluator createEvaluator(String expression) throws ParseException {
        if (peer.equals(Peer.SPRING.name())) {
            var spring = org.springframework.scheduling.support.CronExpression.parse(expression);
            return after -> requireNonNull(spring.next(after)).toEpochSecond();
        }
        if (peer.equals(Peer.QUARTZ.name())) {
            var quartz = new org.quartz.CronExpression(expression);
            quartz.setTimeZone(TimeZone.getTimeZone(TaskSpec.ZONE));
            return after -> quartz.getTimeAfter(Date.from(after.toInstant()))
                    .toInstant()
                    .getEpochSecond();
        }
        CronExpression dynamic = CronExpression.parse(expression, Dialect.AUTO);
        return after -> dynamic.getNextTime(after.toEpochSecond() * 1000, TaskSpec.ZONE) / 1000;
    }

    private interface Evaluator {
        long getNextEpochSecond(ZonedDateTime after);
    }
}
