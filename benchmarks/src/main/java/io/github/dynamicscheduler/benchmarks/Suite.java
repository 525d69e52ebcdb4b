package io.github.dynamicscheduler.benchmarks;

import static io.github.dynamicscheduler.benchmarks.DatabaseServer.MARIADB;
import static io.github.dynamicscheduler.benchmarks.DatabaseServer.MYSQL;
import static io.github.dynamicscheduler.benchmarks.DatabaseServer.POSTGRESQL;
import static io.github.dynamicscheduler.benchmarks.Peer.BOOT;
import static io.github.dynamicscheduler.benchmarks.Peer.DB_SCHEDULER;
import static io.github.dynamicscheduler.benchmarks.Peer.DYNAMIC;
import static io.github.dynamicscheduler.benchmarks.Peer.JOBRUNR;
import static io.github.dynamicscheduler.benchmarks.Peer.QUARTZ;
import static io.github.dynamicscheduler.benchmarks.Peer.SPRING;

import io.github.dynamicscheduler.benchmarks.Scenario.Feature;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** All scenarios. Much slower peers, and most scenarios after the first four, get one fork each. */
final class Suite {

    private static final BenchmarkCase STEADY =
            new BenchmarkCase("steady", 0, 1, fixture -> OverheadBenchmark.measureCpuPerRun(fixture, 100_000));
    private static final BenchmarkCase MEMORY_BURST =
            new BenchmarkCase("burst", 15, 3, LatenessBenchmark.createBurst(100_000));
    private static final BenchmarkCase ADD_DISTINCT = new BenchmarkCase(
            "add-distinct", 3, 3, fixture -> ThroughputBenchmark.measureAdds(fixture, 100_000, 100_000));
    private static final BenchmarkCase DRAIN =
            new BenchmarkCase("drain", 15, 3, fixture -> ThroughputBenchmark.measureDrain(fixture, 50_000));
    private static final BenchmarkCase BURST = new BenchmarkCase("burst", 3, 3, LatenessBenchmark.createBurst(10_000));
    private static final BenchmarkCase CREATE =
            new BenchmarkCase("create", 5, 3, fixture -> ThroughputBenchmark.measureSingleCreates(fixture, 3_000));
    private static final List<BenchmarkCase> UTILIZATION_CASES = List.of(
            new BenchmarkCase("busy-10ms", 1, 1, fixture -> ThroughputBenchmark.measureUtilization(fixture, 10)),
            new BenchmarkCase("busy-1s", 0, 1, fixture -> ThroughputBenchmark.measureUtilization(fixture, 1_000)));

    private static final Map<Peer, Integer> DYNAMIC_ONLY = Map.of(DYNAMIC, 1);
    private static final Map<Peer, Integer> DYNAMIC_AND_DB_SCHEDULER = Map.of(DYNAMIC, 1, DB_SCHEDULER, 1);

    static final List<Scenario> DEFAULT_SCENARIOS = List.of(
            new Scenario(
                    "memory",
                    null,
                    Set.of(),
                    Map.of(DYNAMIC, 3, SPRING, 3, QUARTZ, 1),
                    List.of(
                            STEADY,
                            MEMORY_BURST,
                            new BenchmarkCase("varied-burst", 5, 3, LatenessBenchmark.createVariedBurst(100_000)),
                            new BenchmarkCase(
                                    "add", 5, 3, fixture -> ThroughputBenchmark.measureAdds(fixture, 100_000, 200)),
                            ADD_DISTINCT,
                            new BenchmarkCase(
                                    "reschedule",
                                    3,
                                    3,
                                    fixture -> ThroughputBenchmark.measureReschedules(fixture, 100_000)))),
            new Scenario(
                    "cold",
                    null,
                    Set.of(),
                    Map.of(DYNAMIC, 3, SPRING, 3),
                    List.of(new BenchmarkCase("burst", 0, 1, LatenessBenchmark.createBurst(100_000)))),
            new Scenario(
                    "cron",
                    null,
                    Set.of(),
                    Map.of(DYNAMIC, 3, SPRING, 3, QUARTZ, 1),
                    List.of(new BenchmarkCase("next", 0, 1, fixture -> CronBenchmark.run(fixture.getPeer())))),
            new Scenario(
                    "postgresql",
                    POSTGRESQL,
                    Set.of(),
                    Map.of(DYNAMIC, 3, DB_SCHEDULER, 3, QUARTZ, 1, JOBRUNR, 1),
                    List.of(DRAIN, BURST, CREATE)),
            new Scenario(
                    "light",
                    POSTGRESQL,
                    Set.of(),
                    Map.of(DYNAMIC, 3, QUARTZ, 3, DB_SCHEDULER, 1),
                    List.of(new BenchmarkCase("light", 10, 2, LatenessBenchmark.createLightLoad(300)))),
            new Scenario("mysql", MYSQL, Set.of(), DYNAMIC_AND_DB_SCHEDULER, List.of(DRAIN, BURST, CREATE)),
            new Scenario("mariadb", MARIADB, Set.of(), DYNAMIC_AND_DB_SCHEDULER, List.of(DRAIN, BURST, CREATE)),
            new Scenario(
                    "round-trip",
                    POSTGRESQL,
                    Set.of(Feature.NETWORK_DELAY),
                    DYNAMIC_AND_DB_SCHEDULER,
                    List.of(DRAIN, BURST)),
            new Scenario(
                    "three-nodes",
                    POSTGRESQL,
                    Set.of(Feature.THREE_NODES),
                    DYNAMIC_AND_DB_SCHEDULER,
                    List.of(
                            DRAIN,
                            new BenchmarkCase("varied-burst", 3, 1, LatenessBenchmark.createVariedBurst(10_000)))),
            new Scenario("busy-memory", null, Set.of(), DYNAMIC_ONLY, UTILIZATION_CASES),
            new Scenario("busy-postgresql", POSTGRESQL, Set.of(), DYNAMIC_ONLY, UTILIZATION_CASES),
            new Scenario("metrics-memory", null, Set.of(Feature.METRICS), DYNAMIC_ONLY, List.of(STEADY, MEMORY_BURST)),
            new Scenario("metrics-postgresql", POSTGRESQL, Set.of(Feature.METRICS), DYNAMIC_ONLY, List.of(DRAIN)),
            new Scenario(
                    "sync",
                    POSTGRESQL,
                    Set.of(),
                    DYNAMIC_ONLY,
                    List.of(new BenchmarkCase("sync", 0, 1, SourceSyncBenchmark::run))),
            new Scenario(
                    "large",
                    POSTGRESQL,
                    Set.of(Feature.WEB),
                    DYNAMIC_ONLY,
                    List.of(new BenchmarkCase("read", 0, 1, _ -> new LargeStoreBenchmark(POSTGRESQL).run()))),
            new Scenario(
                    "large-memory",
                    null,
                    Set.of(Feature.WEB),
                    DYNAMIC_ONLY,
                    List.of(new BenchmarkCase("read", 0, 1, _ -> new LargeStoreBenchmark(null).run()))),
            new Scenario(
                    "start-up",
                    null,
                    Set.of(),
                    Map.of(DYNAMIC, 3, QUARTZ, 3, BOOT, 3),
                    List.of(new BenchmarkCase("start-up", 0, 1, _ -> OverheadBenchmark.measureStartUp()))),
            new Scenario(
                    "tenfold",
                    null,
                    Set.of(),
                    DYNAMIC_ONLY,
                    List.of(
                            STEADY,
                            new BenchmarkCase(
                                    "add-distinct",
                                    1,
                                    1,
                                    fixture -> ThroughputBenchmark.measureAdds(fixture, 1_000_000, 1_000_000)),
                            new BenchmarkCase("burst", 1, 1, LatenessBenchmark.createBurst(1_000_000)))));

    /** These take ten minutes each, and run only if {@code --scenarios} names them. */
    private static final List<Scenario> SOAK_SCENARIOS = List.of(
            new Scenario(
                    "soak-memory",
                    null,
                    Set.of(),
                    DYNAMIC_ONLY,
                    List.of(new BenchmarkCase(
                            "soak", 0, 1, fixture -> OverheadBenchmark.measureHeapOverTime(fixture, 10_000, 10)))),
            new Scenario(
                    "soak-postgresql",
                    POSTGRESQL,
                    Set.of(),
                    DYNAMIC_ONLY,
                    List.of(new BenchmarkCase(
                            "soak", 0, 1, fixture -> OverheadBenchmark.measureHeapOverTime(fixture, 1_000, 10)))));

    private Suite() {}

    static Scenario getScenario(String name) {
        List<Scenario> scenarios = Stream.concat(DEFAULT_SCENARIOS.stream(), SOAK_SCENARIOS.stream())
                .toList();
        return scenarios.stream()
                .filter(scenario -> scenario.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Unknown scenario '" + name + "', expected one of "
                        + scenarios.stream().map(Scenario::name).toList()));
    }
}
