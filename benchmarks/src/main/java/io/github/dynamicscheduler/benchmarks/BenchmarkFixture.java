package io.github.dynamicscheduler.benchmarks;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The schedulers and connection pools of one iteration. Closing it stops the schedulers and drops their schema. */
final class BenchmarkFixture implements AutoCloseable {

    private static final String SCHEMA = "benchmarks_" + ProcessHandle.current().pid();
    private static final int BATCH_SIZE = 1_000;

    private final Scenario scenario;
    private final Peer peer;
    private final @Nullable DelayProxy proxy;
    private final Duration timeout;
    private final List<HikariDataSource> pools = new ArrayList<>();
    private final List<SchedulerAdapter> nodes = new ArrayList<>();

    BenchmarkFixture(Scenario scenario, Peer peer, @Nullable DelayProxy proxy, Duration timeout) {
        this.scenario = scenario;
        this.peer = peer;
        this.proxy = proxy;
        this.timeout = timeout;
    }

    /** Returns the timeout of each step of the iteration. */
    Duration getTimeout() {
        return timeout;
    }

    /** Returns the {@link System#nanoTime} at which a step that starts now times out. */
    long computeDeadlineNanos() {
        return System.nanoTime() + timeout.toNanos();
    }

    /** Creates the schedulers without starting them, and returns the first. */
    SchedulerAdapter createSchedulers(RunRecorder recorder) throws Exception {
        int nodeCount = scenario.hasFeature(Scenario.Feature.THREE_NODES) ? 3 : 1;
        for (int index = 0; index < nodeCount; index++) {
            DataSource pool = scenario.server() == null ? null : createPool();
            nodes.add(
                    switch (peer) {
                        case DYNAMIC -> new DynamicSchedulerAdapter(pool, recorder);
                        case SPRING -> new SpringAdapter(recorder);
                        case QUARTZ -> new QuartzAdapter(pool, recorder);
                        case DB_SCHEDULER -> new DbSchedulerAdapter(requireNonNull(pool), getServer(), index, recorder);
                        case JOBRUNR -> new JobRunrAdapter(requireNonNull(pool), recorder);
                        case BOOT -> throw new IllegalArgumentException("Peer BOOT has no scheduler");
                    });
        }
        return nodes.getFirst();
    }

    DataSource createPool() {
        getServer().createSchema(SCHEMA);
        HikariDataSource pool = getServer().createPool(SCHEMA, proxy);
        pools.add(pool);
        return pool;
    }

    /** Adds tasks in batches until {@code deadlineNanos}, and returns the number added. */
    int loadTasks(List<TaskSpec> tasks, long deadlineNanos) throws Exception {
        int loadedCount = 0;
        while (loadedCount < tasks.size() && System.nanoTime() < deadlineNanos) {
            List<TaskSpec> batch = tasks.subList(loadedCount, Math.min(tasks.size(), loadedCount + BATCH_SIZE));
            nodes.getFirst().addAll(batch);
            loadedCount += batch.size();
        }
        return loadedCount;
    }

    /** Updates table statistics, collects garbage, and waits up to 2 s for JIT compilation to finish. */
    void prepareMeasurement() throws Exception {
        if (!pools.isEmpty()) {
            getServer().analyzeTables(pools.getFirst(), SCHEMA);
        }
        System.gc();
        waitUntil(BenchmarkFixture::isCpuIdle, System.nanoTime() + TimeUnit.SECONDS.toNanos(2));
    }

    /** With few cores, JIT compilation of the setup code would compete with the measured code. */
    private static boolean isCpuIdle() throws InterruptedException {
        Duration initialCpuTime = getProcessCpuTime();
        Thread.sleep(50);
        return getProcessCpuTime().minus(initialCpuTime).toMillis() <= 10;
    }

    static Duration getProcessCpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    void startSchedulers() throws Exception {
        for (SchedulerAdapter node : nodes) {
            node.start();
        }
    }

    boolean isIdle() throws Exception {
        for (SchedulerAdapter node : nodes) {
            if (!node.isIdle()) {
                return false;
            }
        }
        return true;
    }

    void stopSchedulers() throws Exception {
        while (!nodes.isEmpty()) {
            nodes.removeFirst().stop();
        }
    }

    @Override
    public void close() throws Exception {
        stopSchedulers();
        pools.forEach(HikariDataSource::close);
        if (!pools.isEmpty()) {
            getServer().dropSchema(SCHEMA);
        }
    }

    Peer getPeer() {
        return peer;
    }

    DatabaseServer getServer() {
        return requireNonNull(scenario.server());
    }

    /** Returns whether {@code condition} became true before {@code deadlineNanos}. */
    static boolean waitUntil(Callable<Boolean> condition, long deadlineNanos) throws Exception {
        while (!condition.call()) {
            if (System.nanoTime() > deadlineNanos) {
                return false;
            }
            Thread.sleep(5);
        }
        return true;
    }

    static long measureLiveHeapBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
