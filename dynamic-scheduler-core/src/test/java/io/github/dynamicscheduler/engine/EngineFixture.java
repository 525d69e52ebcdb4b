package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskFailedException;
import io.github.dynamicscheduler.TaskListener;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.WindowJob;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.memory.MemoryStore;
import io.github.dynamicscheduler.testing.TestScheduler;
import io.github.dynamicscheduler.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;

/** A scheduler on a manual clock, with jobs that succeed, fail, block, return a future or open a window. */
abstract class EngineFixture {

    /** A Monday. */
    static final Instant START = Instant.parse("2027-01-04T12:00:00Z");

    /** Bounds every wait in real time. */
    static final Duration TIMEOUT = Duration.ofSeconds(30);

    final TestScheduler testScheduler = TestScheduler.at(START);
    final List<JobContext> runs = new CopyOnWriteArrayList<>();
    final List<CompletableFuture<Void>> jobFutures = new CopyOnWriteArrayList<>();
    final List<String> windowEvents = new CopyOnWriteArrayList<>();
    final List<TaskFailedException> failures = new CopyOnWriteArrayList<>();
    final List<String> events = new CopyOnWriteArrayList<>();

    private final Set<String> unawaitedJobs = new HashSet<>();

    Store store = new MemoryStore(testScheduler.clock());
    DynamicScheduler registry;

    /** Null unless the store is shared. */
    LeaseDriver leaseDriver;

    EngineFixture() {
        leaveRunning("async");
        leaveRunning("blocking");
    }

    @AfterEach
    void closeScheduler() {
        try (testScheduler) {
            if (leaseDriver != null && registry != null) {
                leaseDriver.assertLeaseWasUsed(registry);
            }
        }
    }

    /** Replaces the memory store with {@code sharedStore}, on the manual clock and with leases. */
    void useSharedStore(Store sharedStore) {
        leaseDriver = new LeaseDriver(sharedStore, testScheduler, unawaitedJobs);
        store = leaseDriver.getStore();
    }

    /** Lets the clock advance while runs of {@code job} are in progress. */
    final void leaveRunning(String job) {
        unawaitedJobs.add(job);
        testScheduler.leaveRunning(job);
    }

    void startScheduler() {
        startScheduler(_ -> {});
    }

    /** Starts a scheduler on the same store, as a new process would. */
    void startScheduler(Consumer<SchedulerBuilder> customizer) {
        SchedulerBuilder builder = createBuilder();
        customizer.accept(builder);
        registry = testScheduler.drive(builder.build());
        registry.start();
    }

    void restartAfter(String downtime, Consumer<SchedulerBuilder> customizer) {
        registry.close();
        advanceClock(downtime);
        startScheduler(customizer);
        runDueTasks();
    }

    void restartAfter(String downtime) {
        restartAfter(downtime, _ -> {});
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the engine awaits it
    SchedulerBuilder createBuilder() {
        return DynamicScheduler.builder()
                .store(store)
                .zone(ZoneOffset.UTC)
                .lease(LeaseDriver.LEASE)
                .shutdownPeriod(Duration.ZERO)
                .errorHandler(failure -> failures.add((TaskFailedException) failure))
                .listener(new RecordingListener())
                .job("ok", runs::add)
                .job("failing", context -> {
                    runs.add(context);
                    throw new IllegalStateException("boom");
                })
                .job("blocking", context -> {
                    runs.add(context);
                    new CountDownLatch(1).await();
                })
                .jobHandler("async", context -> {
                    CompletableFuture<Void> future = new CompletableFuture<>();
                    jobFutures.add(future);
                    runs.add(context);
                    return future;
                })
                .windowJob("window", new WindowJob() {
                    @Override
                    public void open(JobContext context) {
                        runs.add(context);
                        windowEvents.add("open " + toSeconds(testScheduler.now()));
                    }

                    @Override
                    public void close(JobContext context) {
                        windowEvents.add("close " + toSeconds(testScheduler.now()));
                    }
                });
    }

    /** Creates a task from keys written as {@code cron=0 * * * * *; overlap=queue}. */
    static TaskDefinition createTask(String id, String job, String keys) {
        Map<String, Object> map = new HashMap<>(Map.of("job", job));
        Pattern.compile(";")
                .splitAsStream(keys)
                .filter(key -> !key.isBlank())
                .map(key -> key.split("=", 2))
                .forEach(key -> map.put(key[0], key[1]));
        return TaskDefinition.fromMap(id, map);
    }

    /** Adds the task "t" and runs what is due. */
    void addTask(String job, String keys) {
        registry.add(createTask("t", job, keys));
        runDueTasks();
    }

    void advanceClock(String duration) {
        if (leaseDriver == null) {
            testScheduler.advanceBy(Durations.parse(duration));
        } else {
            leaseDriver.advanceBy(registry, Durations.parse(duration));
        }
    }

    /** Sets the clock without stopping at the fire times in between, and runs what is due. */
    void setClock(Instant time) {
        if (leaseDriver == null) {
            testScheduler.jumpTo(time);
        } else {
            leaseDriver.jumpTo(registry, time);
        }
    }

    void runDueTasks() {
        testScheduler.advanceBy(Duration.ZERO);
    }

    void completeOldestFuture() {
        jobFutures.stream()
                .filter(future -> !future.isDone())
                .findFirst()
                .orElseThrow()
                .complete(null);
        runDueTasks();
    }

    static TaskRun awaitRun(CompletableFuture<TaskRun> run) {
        assertThat(run).succeedsWithin(TIMEOUT);
        return run.resultNow();
    }

    static Instant toInstant(long seconds) {
        return START.plusSeconds(seconds);
    }

    static long toSeconds(Instant time) {
        return Duration.between(START, time).toSeconds();
    }

    /** Returns the scheduled time of each job invocation, in seconds from {@link #START}. */
    List<Integer> getScheduledSeconds() {
        return runs.stream().map(run -> (int) toSeconds(run.scheduledAt())).toList();
    }

    /** Returns the history of "t" in order of scheduled time, such as {@code 10-30 MISSED, 40 SUCCEEDED}. */
    String formatHistory() {
        return registry.history("t", 1_000).stream()
                .sorted(Comparator.comparing(TaskRun::scheduledAt).thenComparing(TaskRun::id))
                .map(run -> toSeconds(run.scheduledAt())
                        + (run.lastScheduledAt().equals(run.scheduledAt())
                                ? ""
                                : "-" + toSeconds(run.lastScheduledAt()))
                        + " " + run.outcome())
                .collect(Collectors.joining(", "));
    }

    TaskStatus getTaskStatus() {
        return registry.find("t").orElseThrow();
    }

    private final class RecordingListener implements TaskListener {

        @Override
        public void runStarted(TaskRun run) {
            events.add("started " + run.taskId());
        }

        @Override
        public void runFinished(TaskRun run) {
            events.add(run.outcome() + " " + run.taskId());
        }

        @Override
        public void taskOverdue(TaskStatus task) {
            events.add("overdue " + task.definition().id());
        }

        @Override
        public void taskInvalid(String source, InvalidTaskException problem) {
            events.add("invalid " + problem.taskId() + " " + problem.key());
        }

        @Override
        public void sourceFailed(String source, Throwable cause) {
            events.add("failed " + source);
        }
    }
}
