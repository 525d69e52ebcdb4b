package io.github.dynamicscheduler.engine;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskListener;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.testing.TestScheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** Starting and stopping, on the real clock. */
@Timeout(60)
class LifecycleTest {

    private static final long TIMEOUT_SECONDS = 30;

    private final CountDownLatch jobStarted = new CountDownLatch(1);
    private final Semaphore jobPermits = new Semaphore(0);
    private final AtomicInteger quickRunCount = new AtomicInteger();
    private final SchedulerBuilder builder = DynamicScheduler.builder()
            .threadNamePrefix("lifecycle-")
            .job("quick", _ -> quickRunCount.incrementAndGet())
            .job("slow", _ -> {
                jobStarted.countDown();
                jobPermits.acquire();
            })
            .job("uninterruptible", _ -> {
                jobStarted.countDown();
                jobPermits.acquireUninterruptibly();
            });

    private static TaskDefinition createDueTask(String id, String job) {
        return TaskDefinition.of(id, job, Schedule.once(Instant.now()));
    }

    private static List<RunOutcome> getOutcomes(TaskRegistry registry, String id) {
        return registry.history(id, 10).stream().map(TaskRun::outcome).toList();
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void stopAwaitsActiveRunsAndStartsNoNewRun(CapturedOutput output) throws Exception {
        try (DynamicScheduler scheduler =
                builder.shutdownPeriod(Duration.ofHours(1)).build()) {
            scheduler.add(TaskDefinition.of(
                    "nightly", "quick", Schedule.once(Instant.now().plusSeconds(1800))));
            scheduler.add(createDueTask("slow", "slow"));
            scheduler.start();
            assertThat(jobStarted.await(TIMEOUT_SECONDS, SECONDS)).isTrue();

            CompletableFuture<Void> stop =
                    CompletableFuture.runAsync(scheduler::stop, task -> new Thread(task).start());
            await().until(() -> output.getAll().contains("Waiting up to 1h for runs in progress"));
            scheduler.add(createDueTask("late", "quick"));
            assertThat(stop).isNotDone();
            jobPermits.release();
            stop.get(TIMEOUT_SECONDS, SECONDS);

            assertThat(getOutcomes(scheduler, "slow")).containsExactly(RunOutcome.SUCCEEDED);
            assertThat(quickRunCount).hasValue(0);
            scheduler.start();
            await().until(() -> getOutcomes(scheduler, "late").equals(List.of(RunOutcome.SUCCEEDED)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"slow", "uninterruptible"})
    void stopInterruptsAndRecordsRunsAfterShutdownPeriod(String job) throws Exception {
        try (DynamicScheduler scheduler =
                builder.shutdownPeriod(Duration.ofMillis(20)).build()) {
            scheduler.add(createDueTask("t", job));
            scheduler.start();
            assertThat(jobStarted.await(TIMEOUT_SECONDS, SECONDS)).isTrue();

            scheduler.stop();

            assertThat(getOutcomes(scheduler, "t")).containsExactly(RunOutcome.CANCELLED);
        } finally {
            jobPermits.release();
        }
    }

    @Test
    void uninterruptibleJobReportsTimeoutOnceAndCountsForOverlap() throws Exception {
        BlockingQueue<Throwable> failures = new LinkedBlockingQueue<>();
        try (DynamicScheduler scheduler = builder.errorHandler(failures::add).build()) {
            scheduler.add(
                    TaskDefinition.of("t", "uninterruptible", Schedule.manual()).withTimeout(Duration.ofMillis(1)));
            scheduler.start();
            CompletableFuture<TaskRun> first = scheduler.runNow("t");
            assertThat(jobStarted.await(TIMEOUT_SECONDS, SECONDS)).isTrue();
            assertThat(failures.poll(TIMEOUT_SECONDS, SECONDS)).hasMessageContaining("timed out");

            assertThat(scheduler.runNow("t").get(TIMEOUT_SECONDS, SECONDS).outcome())
                    .isEqualTo(RunOutcome.SKIPPED);
            jobPermits.release();
            assertThat(first.get(TIMEOUT_SECONDS, SECONDS).outcome()).isEqualTo(RunOutcome.TIMED_OUT);
            assertThat(failures).isEmpty();
        }
    }

    @Test
    void jobCanStopItsOwnScheduler() {
        AtomicReference<DynamicScheduler> schedulerReference = new AtomicReference<>();
        try (DynamicScheduler scheduler = builder.shutdownPeriod(Duration.ofHours(1))
                .job("quit", _ -> schedulerReference.get().stop())
                .build()) {
            schedulerReference.set(scheduler);
            scheduler.start();
            scheduler.add(createDueTask("t", "quit"));

            await().until(() -> !scheduler.isRunning());

            assertThat(getOutcomes(scheduler, "t")).containsExactly(RunOutcome.SUCCEEDED);
        }
    }

    @Test
    void repeatedRestartsLeakNoThreadAndLoseNoRun() {
        Set<Thread> initialThreads = Thread.getAllStackTraces().keySet();
        try (DynamicScheduler scheduler =
                builder.source("none", List::of).listener(new TaskListener() {}).build()) {
            for (int i = 0; i < 100; i++) {
                scheduler.start();
                scheduler.add(createDueTask("t" + i, "quick"));
                scheduler.stop();
            }
            scheduler.start();
            await().until(() -> scheduler.monitor().count(TaskQuery.all().withState(TaskState.FINISHED), 200) == 100);
        }

        assertThat(quickRunCount).hasValue(100);
        await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !initialThreads.contains(thread))
                .map(Thread::getName)
                .noneMatch(name -> name.startsWith("dynamic-scheduler") || name.startsWith("lifecycle-")));
    }

    @Test
    void prefetchedRunDoesNotStartAfterPauseOrRemove() throws Exception {
        Set<String> executedIds = ConcurrentHashMap.newKeySet();
        Job blocking = context -> {
            if (context.taskId().equals("blocker")) {
                jobStarted.countDown();
                jobPermits.acquire();
            }
            executedIds.add(context.taskId());
        };
        try (TestScheduler testScheduler = TestScheduler.at(Instant.EPOCH.plusSeconds(100))) {
            DynamicScheduler scheduler = testScheduler.start(builder.poolSize(1).job("blocking", blocking));
            IntStream.range(0, 50)
                    .forEach(i -> scheduler.add(
                            TaskDefinition.of("warm-" + i, "blocking", Schedule.once(testScheduler.now()))));
            testScheduler.advanceBy(Duration.ZERO);
            scheduler.putAll(Stream.of("blocker", "paused", "removed", "kept")
                    .map(id -> TaskDefinition.of(id, "blocking", Schedule.fixedRate(Duration.ofHours(1))))
                    .toList());
            assertThat(jobStarted.await(TIMEOUT_SECONDS, SECONDS)).isTrue();
            assertThat(scheduler.monitor().engine().waitingRuns()).isEqualTo(3);

            scheduler.pause("paused");
            scheduler.remove("removed");
            jobPermits.release();
            testScheduler.advanceBy(Duration.ZERO);

            assertThat(executedIds).contains("kept").doesNotContain("paused", "removed");
            assertThat(getOutcomes(scheduler, "paused")).containsExactly(RunOutcome.SKIPPED);
        }
    }

    @Test
    void burstOf100000DueTasksRunsEachOnce() {
        try (DynamicScheduler scheduler = builder.build()) {
            scheduler.putAll(IntStream.range(0, 100_000)
                    .mapToObj(i -> createDueTask("t" + i, "quick"))
                    .toList());

            scheduler.start();

            await().atMost(Duration.ofSeconds(50))
                    .until(() -> scheduler.monitor().count(TaskQuery.all().withState(TaskState.SCHEDULED), 1) == 0);
            assertThat(quickRunCount).hasValue(100_000);
        }
    }
}
