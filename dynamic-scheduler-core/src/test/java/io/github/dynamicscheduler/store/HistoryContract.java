package io.github.dynamicscheduler.store;

import static io.github.dynamicscheduler.RunOutcome.FAILED;
import static io.github.dynamicscheduler.RunOutcome.SUCCEEDED;
import static io.github.dynamicscheduler.store.Samples.createRun;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.store.model.RunOutput;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.RunStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The contract for reading and pruning the history. */
public interface HistoryContract extends StoreUnderTest {

    private HistoryStore getHistoryStore() {
        return getStore().getHistoryStore();
    }

    @Test
    default void storesEveryFieldOfRun() {
        RunOutput output = new RunOutput(new TaskRun.Progress(3, 10), List.of("a;b", "", "任😀"));
        RunRecord run = new RunRecord(
                Long.MIN_VALUE,
                2,
                "任😀",
                "job",
                RunTrigger.CATCH_UP,
                1,
                2,
                3,
                4,
                "node",
                FAILED,
                "it's \\ {a,b}",
                "任".repeat(16_000),
                output);
        Samples.recordRuns(getStore(), run, createRun("b", 1, 0, SUCCEEDED));

        assertThat(getHistoryStore().findRuns(null, null, null, 9))
                .containsExactly(run, createRun("b", 1, 0, SUCCEEDED));
    }

    @Test
    default void listsRunsNewestFirstInPages() {
        RunRecord first = createRun("a", 9, 10, SUCCEEDED);
        RunRecord second = createRun("b", -1, 20, FAILED);
        RunRecord third = createRun("a", 2, 20, FAILED);
        RunRecord fourth = createRun("a", 3, 20, SUCCEEDED);
        Samples.recordRuns(getStore(), first, second, third, fourth);

        assertThat(getHistoryStore().findRuns(null, null, null, 3)).containsExactly(fourth, third, second);
        assertThat(getHistoryStore().findRuns(null, null, third.getPosition(), 9))
                .containsExactly(second, first);
        assertThat(getHistoryStore().findRuns(null, FAILED, null, 9)).containsExactly(third, second);
        assertThat(getHistoryStore().findRuns("a", null, fourth.getPosition(), 1))
                .containsExactly(third);
        assertThat(getHistoryStore().findRuns("a", SUCCEEDED, null, 9)).containsExactly(fourth, first);
        assertThat(getHistoryStore().findRuns("a\0", null, null, 9)).isEmpty();
        assertThat(getHistoryStore().findLatestRuns(List.of("a", "b", "c"), 2))
                .containsEntry("a", List.of(fourth, third))
                .containsEntry("b", List.of(second));
        assertThat(getHistoryStore().findLatestRuns(List.of(), 2)).isEmpty();
    }

    @Test
    default void prunesRunsByAgeAndByCount() {
        Samples.recordRuns(
                getStore(),
                IntStream.range(0, 1_100)
                        .mapToObj(i -> createRun("busy", i, 100 + i / 2, SUCCEEDED))
                        .toArray(RunRecord[]::new));
        Samples.recordRuns(getStore(), createRun("quiet", -1, 49, FAILED), createRun("quiet", -2, 50, FAILED));

        getHistoryStore().pruneRuns(50, 3);

        assertThat(getHistoryStore().findRuns(null, null, null, 9))
                .extracting(RunRecord::key)
                .containsExactly(1_099L, 1_098L, 1_097L, -2L);
    }

    @Test
    default void sumsStatisticsFromConcurrentNodes() {
        Samples.runConcurrently(3, () -> {
            getHistoryStore()
                    .addStatistics(List.of(
                            new RunStatistics(120_000, FAILED, 2, 30, 20),
                            new RunStatistics(60_000, SUCCEEDED, 1, 5, 5)));
            return null;
        });
        getHistoryStore().addStatistics(List.of(new RunStatistics(120_000, FAILED, 1, 1, 1)));

        assertThat(getHistoryStore().findStatistics(120_000))
                .containsExactly(new RunStatistics(120_000, FAILED, 7, 91, 20));
        assertThat(getHistoryStore().findStatistics(0)).hasSize(2);
        getHistoryStore().pruneRuns(120_000, 10);
        assertThat(getHistoryStore().findStatistics(0)).hasSize(1);
    }
}
