package io.github.dynamicscheduler.benchmarks;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.TaskRegistry;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;

/** Syncs a table of 50,000 rows through a SQL source. */
final class SourceSyncBenchmark {

    private static final String ROW_VERSION_SUM_SQL = "select sum(xmin::text::bigint) from dynamic_task";

    private SourceSyncBenchmark() {}

    static List<Metric> run(BenchmarkFixture fixture) throws Exception {
        DataSource pool = fixture.createPool();
        JdbcTemplate jdbc = new JdbcTemplate(pool);
        jdbc.execute(
                "create table legacy as select 'task-' || n as id, 'probe' as job, '0 ' || n % 60 || ' ' || n / 60 % 24 || ' 29 2 ?' as cron from generate_series(1, 50000) n");
        DynamicSchedulerAdapter scheduler = new DynamicSchedulerAdapter(
                pool,
                new RunRecorder(0),
                _ -> {},
                "spring.task.dynamic.sources.legacy.query=select id, job, cron from legacy");
        TaskRegistry registry = scheduler.getRegistry();
        try {
            Metric firstSync = CallTimer.measureOnce("First sync of 50,000 rows", registry::refresh);
            fixture.prepareMeasurement();
            Long rowVersionSum = jdbc.queryForObject(ROW_VERSION_SUM_SQL, Long.class);
            Metric unchangedSync = CallTimer.measureMedian("Sync of 50,000 unchanged rows", 7, registry::refresh);
            Assert.state(
                    requireNonNull(rowVersionSum).equals(jdbc.queryForObject(ROW_VERSION_SUM_SQL, Long.class)),
                    "A sync of unchanged rows updated dynamic_task");
            AtomicInteger cronSecond = new AtomicInteger();
            Metric changedSync = CallTimer.measureMedian("Sync of 50,000 rows, one changed", 5, () -> {
                jdbc.update(
                        "update legacy set cron = ? where id = 'task-7'", cronSecond.incrementAndGet() + " 0 0 29 2 ?");
                registry.refresh();
            });
            Object cron =
                    registry.find("task-7").orElseThrow().definition().toMap().get("cron");
            Assert.state(
                    (cronSecond + " 0 0 29 2 ?").equals(cron),
                    () -> "The sync left task-7 with the stale cron " + cron);
            return List.of(firstSync, unchangedSync, changedSync);
        } finally {
            scheduler.stop();
        }
    }
}
