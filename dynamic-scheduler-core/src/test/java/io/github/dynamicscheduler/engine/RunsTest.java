package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.JobInterceptor;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.TaskCondition;
import io.github.dynamicscheduler.TaskListener;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.monitor.Activity;
import io.github.dynamicscheduler.monitor.RunPage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Manual runs, returned futures, checkpoints, run output, listeners and the monitor. */
class RunsTest extends EngineFixture {

    @Test
    void runNowRunsPausedTaskAndKeepsNextFireTime() {
        startScheduler();
        addTask("ok", "cron=0 * * * * *");
        registry.pause("t");

        TaskRun run = awaitRun(registry.runNow("t"));

        assertThat(run.outcome()).isEqualTo(RunOutcome.SUCCEEDED);
        assertThat(run.trigger()).isEqualTo(RunTrigger.MANUAL);
        assertThat(run.id()).isEqualTo(runs.getFirst().runId());
        assertThat(events).containsExactly("started t", "SUCCEEDED t");
        assertThat(registry.resume("t").nextRun()).contains(toInstant(60));
    }

    @Test
    void runNowAppliesOverlapPolicy() {
        startScheduler();
        addTask("async", "fixed-rate=1h");

        assertThat(awaitRun(registry.runNow("t")).outcome()).isEqualTo(RunOutcome.SKIPPED);
    }

    @Test
    void runNowCompletesWithTheLastAttempt() {
        startScheduler();
        addTask("failing", "max-attempts=2");

        CompletableFuture<TaskRun> future = registry.runNow("t");
        advanceClock("9s");
        assertThat(future).isNotDone();
        advanceClock("1s");

        assertThat(awaitRun(future).attempt()).isEqualTo(2);
        assertThat(awaitRun(future).error().orElseThrow()).startsWith("java.lang.IllegalStateException: boom\n\tat ");
        assertThat(registry.list(TaskQuery.all().withCondition(TaskCondition.FAILING))
                        .tasks())
                .hasSize(1);
    }

    @Test
    void errorsFromJobListenerAndErrorHandlerDoNotStopSchedule() {
        startScheduler(builder -> builder.job("throwing-error", _ -> {
                    Thread.currentThread().interrupt();
                    throw new OutOfMemoryError("\0".repeat(1_000_000));
                })
                .errorHandler(_ -> {
                    throw new AssertionError();
                })
                .listener(new TaskListener() {
                    @Override
                    public void runStarted(TaskRun run) {
                        throw new StackOverflowError();
                    }
                }));
        addTask("throwing-error", "fixed-rate=10s");

        advanceClock("10s");

        assertThat(formatHistory()).isEqualTo("0 FAILED, 10 FAILED");
        assertThat(getTaskStatus().lastRun().orElseThrow().error().orElseThrow())
                .hasSizeLessThan(16_001)
                .contains("[cut]")
                .doesNotContain("\0");
    }

    @Test
    void returnedFutureDeterminesOutcome() {
        startScheduler(builder -> builder.poolSize(1));
        addTask("async", "fixed-rate=1h");
        assertThat(registry.monitor().engine().openRuns()).isEqualTo(1);

        jobFutures.getFirst().completeExceptionally(new CompletionException(new IllegalStateException("late")));
        runDueTasks();

        assertThat(formatHistory()).isEqualTo("0 FAILED");
        assertThat(failures.getFirst()).hasRootCauseMessage("late").cause().isInstanceOf(IllegalStateException.class);
    }

    /** {@link FutureTask} overrides {@link Future#state()}, whereas an older implementation inherits the default. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SUCCESS   | false | SUCCEEDED |
            SUCCESS   | true  | SUCCEEDED |
            FAILED    | false | FAILED    | java.lang.IllegalStateException: late
            FAILED    | true  | FAILED    | java.lang.IllegalStateException: late
            CANCELLED | false | FAILED    | java.util.concurrent.CancellationException
            CANCELLED | true  | FAILED    | java.util.concurrent.CancellationException
            """)
    void plainFutureDeterminesOutcome(
            Future.State state, boolean inheritsDefaults, RunOutcome expectedOutcome, String expectedError) {
        FutureTask<String> work = new FutureTask<>(() -> {
            if (state == Future.State.FAILED) {
                throw new IllegalStateException("late");
            }
            return "result";
        });
        Future<String> future = inheritsDefaults ? new DelegatingFuture(work) : work;
        startScheduler(builder -> builder.jobHandler("plain", _ -> future));
        leaveRunning("plain");
        addTask("plain", "");
        CompletableFuture<TaskRun> result = registry.runNow("t");
        runDueTasks();
        assertThat(formatHistory()).isEqualTo("0 RUNNING");

        if (state == Future.State.CANCELLED) {
            work.cancel(false);
        } else {
            work.run();
        }

        TaskRun run = awaitRun(result);
        assertThat(run.outcome()).isEqualTo(expectedOutcome);
        assertThat(run.error().flatMap(error -> error.lines().findFirst()))
                .isEqualTo(Optional.ofNullable(expectedError));
    }

    @Test
    void executionExceptionWithoutCauseIsRecordedAsError() {
        FutureTask<String> work = new FutureTask<>(() -> "result") {
            @Override
            public String get() throws ExecutionException {
                throw new ExecutionException("remote failure", null);
            }
        };
        work.run();
        startScheduler(builder -> builder.jobHandler("plain", _ -> new DelegatingFuture(work)));
        addTask("plain", "");

        TaskRun run = awaitRun(registry.runNow("t"));

        assertThat(run.error().orElseThrow()).startsWith("java.util.concurrent.ExecutionException: remote failure");
    }

    @Test
    void checkpointPersistsAcrossFailureAndRestart() {
        startScheduler(builder -> builder.job("steps", context -> {
            context.checkpoint(context.checkpoint().orElse("") + "x");
            throw new IllegalStateException();
        }));
        addTask("steps", "fixed-rate=10s");
        advanceClock("10s");
        registry.put(getTaskStatus().definition().withJob("ok"));

        restartAfter("10s");
        advanceClock("10s");

        assertThat(runs).map(run -> run.checkpoint().orElseThrow()).containsExactly("xx", "xx");
        assertThat(runs).map(JobContext::lastSuccess).containsExactly(Optional.empty(), Optional.of(toInstant(20)));
    }

    @Test
    void checkpointIsRejectedAfterRunEndsOrAboveSizeLimit() {
        startScheduler();
        addTask("ok", "fixed-rate=1h");

        assertThatThrownBy(() -> runs.getFirst().checkpoint("late")).hasMessageContaining("lost its claim");
        assertThatThrownBy(() -> runs.getFirst().checkpoint("x".repeat(65_537))).hasMessageContaining("at most 65536");
        assertThat(store.getTaskStore().findTask("t").executionState().checkpoint())
                .isNull();
    }

    @Test
    void progressAndLogAreVisibleDuringRunAndBounded() {
        startScheduler();
        addTask("async", "fixed-rate=1h");
        JobContext context = runs.getFirst();

        context.progress(3, 10);
        context.log("one\ntwo");
        advanceClock("100ms");
        context.progress(4, 10);
        advanceClock("900ms");
        assertThat(getTaskStatus().activeRuns().getFirst().progress()).contains(new TaskRun.Progress(3, 10));
        assertThat(getTaskStatus().activeRuns().getFirst().log()).containsExactly("one", "two");
        IntStream.range(0, 100_000).forEach(i -> context.log("line " + i));
        completeOldestFuture();

        List<String> log = getTaskStatus().lastRun().orElseThrow().log();
        assertThat(log.getFirst()).endsWith("earlier lines cut]");
        assertThat(String.join("\n", log)).hasSizeLessThan(16_000).endsWith("line 99999");
    }

    @Test
    void taskDecoratorWrapsRunAndPropagatesFailure() {
        List<String> decoratorCalls = new CopyOnWriteArrayList<>();
        startScheduler(builder -> builder.interceptor(JobInterceptor.of(job -> () -> {
            decoratorCalls.add("before");
            job.run();
            decoratorCalls.add("after");
        })));

        addTask("failing", "fixed-rate=1h");

        assertThat(decoratorCalls).containsExactly("before", "after");
        assertThat(failures.getFirst()).cause().hasMessage("boom");
    }

    @Test
    void monitorListsUpcomingTasksByFireTime() {
        startScheduler();
        registry.putAll(IntStream.range(1, 50)
                .mapToObj(i -> createTask("t" + i, i % 2 == 0 ? "ok" : "async", "cron=0 " + (60 - i) + " * * * *"))
                .toList());
        registry.add(createTask("each-node", "ok", "cron=30 11 * * * *; scope=node"));
        registry.add(createTask("paused", "ok", "cron=* * * * * *; enabled=false"));

        assertThat(registry.monitor().upcoming(3))
                .map(task -> task.definition().id())
                .containsExactly("t49", "each-node", "t48");
    }

    @Test
    void monitorPaginatesRunsAndAggregatesByMinute() {
        startScheduler();
        addTask("ok", "fixed-rate=20s");
        advanceClock("80s");
        runDueTasks();

        RunPage first = registry.monitor().runs(null, RunOutcome.SUCCEEDED, null, 3);
        RunPage second = registry.monitor().runs(null, RunOutcome.SUCCEEDED, first.next(), 3);

        assertThat(second.runs()).map(TaskRun::scheduledAt).containsExactly(toInstant(20), toInstant(0));
        assertThat(second.next()).isNull();
        assertThat(registry.monitor().activity(START))
                .extracting(Activity::minute, Activity::runs)
                .containsExactly(tuple(toInstant(0), 3L), tuple(toInstant(60), 2L));
        assertThat(registry.monitor().preview(createTask("p", "any", "cron=0 0 * * * *"), 2))
                .containsExactly(toInstant(3600), toInstant(7200));
    }

    /** Implements only the abstract methods of {@link Future}. */
    private record DelegatingFuture(Future<String> delegate) implements Future<String> {

        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            return delegate.cancel(mayInterruptIfRunning);
        }

        @Override
        public boolean isCancelled() {
            return delegate.isCancelled();
        }

        @Override
        public boolean isDone() {
            return delegate.isDone();
        }

        @Override
        public String get() throws InterruptedException, ExecutionException {
            return delegate.get();
        }

        @Override
        public String get(long timeout, TimeUnit unit)
                throws InterruptedException, ExecutionException, TimeoutException {
            return delegate.get(timeout, unit);
        }
    }
}
