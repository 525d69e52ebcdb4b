package io.github.dynamicscheduler.faults;

import com.zaxxer.hikari.HikariDataSource;
import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.WindowJob;
import io.github.dynamicscheduler.engine.SchedulerBuilder;
import io.github.dynamicscheduler.faults.NodeEvent.Kind;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.springframework.jdbc.support.JdbcUtils;

/** The jobs of a {@link NodeApplication}. Each reports its start and end to the {@link RunLog}. */
final class TestJobs {

    private static final String UNSTORABLE_TEXT = "\0\ud800'\\;%s\n";

    private TestJobs() {}

    static void register(SchedulerBuilder builder, int version, HikariDataSource pool) {
        Map.<String, Job>of(
                        "no-op",
                        _ -> {},
                        "only-in-" + version,
                        _ -> {},
                        "slow",
                        run -> Thread.sleep(getDurationMillis(run)),
                        "uninterruptible",
                        run -> sleepUninterruptibly(getDurationMillis(run)),
                        "error",
                        TestJobs::throwError,
                        "unstorable-text",
                        TestJobs::throwUnstorableText,
                        "exhaust-pool",
                        run -> exhaustPool(pool, getDurationMillis(run)))
                .forEach((name, job) -> builder.job(name, run -> runAndLog(job, run)));
        builder.job("count", TestJobs::incrementCheckpoint);
        builder.windowJob("window", new WindowJob() {
            @Override
            public void open(JobContext run) {
                logStart(run);
            }

            @Override
            public void close(JobContext run) {
                NodeApplication.writeEvent(NodeEvent.of(Kind.END, run, ""));
            }
        });
    }

    private static void runAndLog(Job job, JobContext run) throws Exception {
        logStart(run);
        try {
            job.run(run);
        } finally {
            NodeApplication.writeEvent(NodeEvent.of(Kind.END, run, ""));
        }
    }

    private static void logStart(JobContext run) {
        NodeApplication.writeEvent(
                NodeEvent.of(Kind.START, run, run.params().getOrDefault(TestTasks.REVISION_PARAM, "")));
    }

    private static long getDurationMillis(JobContext run) {
        return Long.parseLong(run.params().get(TestTasks.DURATION_PARAM));
    }

    static void sleepUninterruptibly(long millis) {
        for (long end = NodeEvent.currentTimeMillis() + millis;
                NodeEvent.currentTimeMillis() < end;
                Thread.interrupted()) {
            LockSupport.parkNanos(20_000_000);
        }
    }

    /**
     * Saves each number once, unless a run that lost its claim can still write. Its work ends before the checkpoint,
     * which on a partitioned node blocks in an uninterruptible socket read.
     */
    private static void incrementCheckpoint(JobContext run) throws Exception {
        String next = "" + (Long.parseLong(run.checkpoint().orElse("0")) + 1);
        run.progress(0, 1);
        runAndLog(_ -> sleepUninterruptibly(getDurationMillis(run)), run);
        run.checkpoint(next);
        NodeApplication.writeEvent(NodeEvent.of(Kind.CHECKPOINT, run, next));
    }

    private static void throwError(JobContext run) {
        throw run.attempt() == 1
                ? new OutOfMemoryError("simulated failure")
                : new StackOverflowError("simulated failure");
    }

    private static void throwUnstorableText(JobContext run) {
        String text = UNSTORABLE_TEXT.repeat(200_000);
        run.log(text);
        throw new IllegalStateException(text);
    }

    /** Holds every connection, except the one reserved for lease renewal, for {@code millis}. */
    private static void exhaustPool(HikariDataSource pool, long millis) throws SQLException, InterruptedException {
        List<Connection> connections = new ArrayList<>();
        try {
            while (connections.size() < pool.getMaximumPoolSize() - 1) {
                connections.add(pool.getConnection());
            }
            Thread.sleep(millis);
        } finally {
            connections.forEach(JdbcUtils::closeConnection);
        }
    }
}
