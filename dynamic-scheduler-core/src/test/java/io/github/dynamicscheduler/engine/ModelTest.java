package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the engine, under random operations, with a reference model that evaluates every second. */
class ModelTest extends EngineFixture {

    private final Map<String, ModelTask> model = new TreeMap<>();
    private final List<String> expectedRuns = new ArrayList<>();
    private long now;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void randomOperationsMatchReferenceModel(long seed) {
        Random random = new Random(seed);
        startScheduler();
        for (int step = 0; step < 100; step++) {
            applyRandomOperation(random);
            runDueTasks();

            assertThat(runs)
                    .as("step %d", step)
                    .map(run -> run.taskId() + "@" + toSeconds(run.scheduledAt()))
                    .containsExactlyInAnyOrderElementsOf(expectedRuns);
            assertThat(registry.list(TaskQuery.all()).tasks())
                    .as("step %d", step)
                    .map(task -> task.definition().id() + task.nextRun().map(EngineFixture::toSeconds))
                    .isEqualTo(model.entrySet().stream()
                            .map(entry -> entry.getKey() + entry.getValue().getNextRun())
                            .toList());
            runs.clear();
            expectedRuns.clear();
        }
    }

    private void applyRandomOperation(Random random) {
        String id = "t" + random.nextInt(4);
        ModelTask task = model.get(id);
        int operation = random.nextInt(10);
        if (operation < 3) {
            int seconds = 1 + random.nextInt(12);
            LongStream.rangeClosed(now + 1, now + seconds).forEach(this::advanceModelTo);
            advanceClock(seconds + "s");
        } else if (operation == 3) {
            int seconds = random.nextInt(30);
            advanceModelTo(now + seconds);
            restartAfter(seconds + "s");
        } else if (task == null || operation == 4) {
            putTask(id, task, List.of(2, 3, 5, 10).get(random.nextInt(4)), random.nextBoolean());
        } else if (operation == 5) {
            model.remove(id);
            assertThat(registry.remove(id)).isTrue();
        } else if (operation == 6) {
            expectedRuns.add(id + "@" + now);
            CompletableFuture<TaskRun> run = registry.runNow(id);
            runDueTasks();
            assertThat(awaitRun(run).outcome()).isEqualTo(RunOutcome.SUCCEEDED);
        } else {
            boolean firstStart = task.paused && operation != 7 && task.lastFireTime < 0;
            task.paused = operation == 7;
            if (firstStart) {
                expectRunIfDueNow(id, task);
            }
            assertThat((task.paused ? registry.pause(id) : registry.resume(id))
                            .definition()
                            .enabled())
                    .isEqualTo(!task.paused);
        }
    }

    /** Both kinds fire on the multiples of a period. A rate that starts in the past includes the current second. */
    private void putTask(String id, ModelTask previous, int period, boolean cron) {
        registry.put(createTask(
                id,
                "ok",
                cron ? "cron=*/" + period + " * * * * *" : "fixed-rate=" + period + "s; start-at=2027-01-04 11:00"));
        ModelTask task = new ModelTask(period, cron, previous == null ? -1 : previous.lastFireTime);
        model.put(id, task);
        if (previous == null
                || previous.period != period
                || previous.cron != cron
                || (previous.paused && previous.lastFireTime < 0)) {
            expectRunIfDueNow(id, task);
        }
    }

    private void expectRunIfDueNow(String id, ModelTask task) {
        if (!task.cron && now % task.period == 0 && task.lastFireTime < now) {
            expectRun(id, task, now);
        }
    }

    /** Of the fire times after {@code now} and up to {@code second}, only the latest runs. */
    private void advanceModelTo(long second) {
        model.forEach((id, task) -> {
            long latest = second - second % task.period;
            if (latest > now && !task.paused) {
                expectRun(id, task, latest);
            }
        });
        now = second;
    }

    private void expectRun(String id, ModelTask task, long second) {
        task.lastFireTime = second;
        expectedRuns.add(id + "@" + second);
    }

    private final class ModelTask {

        final int period;
        final boolean cron;
        long lastFireTime;
        boolean paused;

        ModelTask(int period, boolean cron, long lastFireTime) {
            this.cron = cron;
            this.period = period;
            this.lastFireTime = lastFireTime;
        }

        Optional<Long> getNextRun() {
            return paused ? Optional.empty() : Optional.of(now - now % period + period);
        }
    }
}
