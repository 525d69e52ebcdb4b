package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.TaskSourceException;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.WritableTaskSource;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Synchronization of tasks with their sources, and its precedence relative to edits. */
class SourcesTest extends EngineFixture {

    private final TableSource table = new TableSource();

    private void startWithReadOnlySource(String keys) {
        table.setRow(keys);
        startScheduler(this::addReadOnlySource);
    }

    private void addReadOnlySource(SchedulerBuilder builder) {
        builder.source("table", table.asReadOnly());
    }

    private void startWithWritableSource(String keys) {
        table.setRow(keys);
        startScheduler(builder -> builder.source("table", table));
    }

    private void updateRowAndRefresh(String keys) {
        table.setRow(keys);
        registry.refresh();
    }

    @Test
    void syncAppliesChangesAndKeepsNextFireTimeOfUnchangedTask() {
        startWithReadOnlySource("fixed-rate=1m");
        long revision = getTaskStatus().revision();
        advanceClock("30s");
        restartAfter("10s", this::addReadOnlySource);
        assertThat(getTaskStatus().revision()).isEqualTo(revision);

        table.setRow("cron=50 * * * * *");
        advanceClock("1m");

        assertThat(getScheduledSeconds()).containsExactly(0, 50);
        assertThat(getTaskStatus().source()).contains("table");
    }

    @Test
    void failedLoadKeepsTasksUnchanged() {
        startWithReadOnlySource("fixed-rate=10s");
        table.beforeLoad = () -> {
            throw new IllegalStateException("database down");
        };

        assertThatThrownBy(registry::refresh)
                .isInstanceOf(TaskSourceException.class)
                .hasMessageContaining("database down");
        advanceClock("10s");

        assertThat(getScheduledSeconds()).containsExactly(0, 10);
        assertThat(events).contains("failed table");
        assertThat(registry.monitor().sources().getFirst().failure()).contains("database down");
    }

    @Test
    void invalidRowsAreReportedOnceAndValidRowsRun() {
        List<TaskDefinition> rows = Arrays.asList(
                createTask("hour", "ok", "cron=0 0 25 * * ?"),
                createTask("job", "x".repeat(500), "fixed-rate=1s"),
                createTask("huge", "ok", "params.a=" + "x".repeat(400_000)),
                createTask("twice", "ok", "fixed-rate=1s"),
                createTask("twice", "ok", "fixed-rate=2s"),
                createTask(null, "ok", ""),
                null,
                createTask("ended", "ok", "cron=0 0 20 19 8 ? 2019"),
                createTask("t", "ok", "fixed-rate=1h"));
        startScheduler(builder -> builder.source("table", () -> rows));

        advanceClock("1m");

        assertThat(runs).map(JobContext::taskId).containsExactly("t");
        assertThat(events)
                .containsOnlyOnce("invalid hour cron", "invalid job job", "invalid huge params", "invalid  id");
        assertThat(registry.list(TaskQuery.all().withState(TaskState.INVALID)).tasks())
                .map(task -> task.definition().id())
                .containsExactly("hour", "huge", "job", "twice");
        assertThat(registry.find("twice").orElseThrow().problem().orElseThrow()).contains("lists it twice");
        assertThat(events).containsOnlyOnce("invalid twice id");
        assertThat(registry.find("ended").orElseThrow().state()).isEqualTo(TaskState.FINISHED);
        assertThatThrownBy(() -> registry.runNow("hour")).isInstanceOf(TaskConflictException.class);
    }

    @Test
    void lastValidDefinitionRunsUntilRowIsDisabledOrFixed() {
        startWithReadOnlySource("cron=*/10 * * * * *");

        updateRowAndRefresh("cron=*/10 * 99 * * *");
        advanceClock("10s");
        assertThat(getTaskStatus().problem().orElseThrow()).contains("hour");
        updateRowAndRefresh("cron=*/10 * 99 * * *; enabled=false");
        advanceClock("15s");
        updateRowAndRefresh("cron=0 * * * * *");
        advanceClock("35s");

        assertThat(getScheduledSeconds()).containsExactly(10, 60);
        assertThat(getTaskStatus().problem()).isEmpty();
    }

    @Test
    void invalidTaskIsFixedBySourceOrOverride() {
        startWithReadOnlySource("cron=invalid");

        registry.reschedule("t", Schedule.cron("10 * * * * *"));
        advanceClock("20s");
        assertThat(registry.reset("t").state()).isEqualTo(TaskState.INVALID);
        advanceClock("1m");
        updateRowAndRefresh("cron=30 * * * * *");
        advanceClock("20s");

        assertThat(getScheduledSeconds()).containsExactly(10, 90);
    }

    @Test
    void overridePersistsUntilSourceChangesKeyOrReset() {
        startWithReadOnlySource("cron=0 0 * * * *; params.a=1; params.b=1");
        registry.put(getTaskStatus()
                .definition()
                .withSchedule(Schedule.fixedRate(Duration.ofHours(2)))
                .withParam("a", "override"));
        assertThat(getTaskStatus().overrides()).containsExactly("fixed-rate", "params.a");

        updateRowAndRefresh("cron=0 0 * * * *; params.a=1; params.b=2");
        assertThat(getTaskStatus().definition().params()).isEqualTo(Map.of("a", "override", "b", "2"));
        assertThat(getTaskStatus().definition().schedule()).isInstanceOf(Schedule.FixedRate.class);

        updateRowAndRefresh("cron=0 30 * * * *; params.a=1; params.b=2");
        assertThat(getTaskStatus().overrides()).containsExactly("params.a");
        assertThat(getTaskStatus().nextRun()).contains(toInstant(1800));

        assertThat(registry.reset("t").definition().params()).containsEntry("a", "1");
        assertThat(getTaskStatus().overrides()).isEmpty();
    }

    @Test
    void pausePersistsAcrossSourceChangesAndResumeOverridesDisabledRow() {
        startWithReadOnlySource("cron=0 0 * * * *");
        registry.pause("t");

        updateRowAndRefresh("cron=0 1 * * * *; enabled=false");
        updateRowAndRefresh("cron=0 2 * * * *");
        restartAfter("1s", this::addReadOnlySource);
        assertThat(getTaskStatus().state()).isEqualTo(TaskState.PAUSED);

        updateRowAndRefresh("cron=0 2 * * * *; enabled=false");
        registry.resume("t");
        registry.refresh();
        assertThat(getTaskStatus().nextRun()).contains(toInstant(120));
        assertThat(getTaskStatus().overrides()).containsExactly("enabled");
    }

    @Test
    void readOnlySourceRejectsRemoveAndAdd() {
        startWithReadOnlySource("fixed-rate=1h");

        assertThatThrownBy(() -> registry.remove("t"))
                .isInstanceOf(TaskConflictException.class)
                .hasMessageContaining("'table'");
        assertThatThrownBy(() -> registry.add(createTask("u", "ok", ""), "table"))
                .hasMessageContaining("read-only");
        assertThatThrownBy(() -> registry.refresh("tabel")).hasMessageContaining("Did you mean 'table'?");
    }

    @ParameterizedTest
    @CsvSource({"13d, PAUSED, saved", "15d, SCHEDULED, "})
    void retiredTaskKeepsPauseAndCheckpointWithinRetention(String retiredDuration, TaskState state, String checkpoint) {
        table.rows.put("t", createTask("t", "async", "fixed-rate=1h"));
        startScheduler(this::addReadOnlySource);
        runDueTasks();
        runs.getFirst().checkpoint("saved");
        completeOldestFuture();
        registry.pause("t");

        TaskDefinition row = table.rows.remove("t");
        advanceClock(retiredDuration);
        assertThat(registry.find("t")).isEmpty();
        table.rows.put("t", row);
        registry.refresh();

        assertThat(getTaskStatus().state()).isEqualTo(state);
        assertThat(store.getTaskStore().findTask("t").executionState().checkpoint())
                .isEqualTo(checkpoint);
    }

    @Test
    void concurrentSyncDoesNotRevertEdit() {
        startWithWritableSource("cron=0 0 * * * *");
        table.setRow("cron=0 1 * * * *");
        table.afterLoad = () -> {
            table.afterLoad = () -> {};
            registry.reschedule("t", Schedule.cron("0 2 * * * *"));
        };

        registry.refresh();

        assertThat(getTaskStatus().nextRun()).contains(toInstant(120));
    }

    @Test
    void duplicateIdAcrossSourcesConflictsUntilOwnerRemovesIt() {
        TableSource other = new TableSource();
        table.setRow("cron=0 1 * * * *");
        startScheduler(builder -> builder.source("other", other.asReadOnly()).source("table", table.asReadOnly()));
        registry.pause("t");

        other.setRow("cron=0 2 * * * *");
        registry.refresh();
        assertThat(getTaskStatus().source()).contains("table");
        assertThat(registry.monitor().sources().getFirst().problems())
                .singleElement()
                .asString()
                .contains("taken by the source 'table'");

        table.rows.clear();
        registry.refresh();
        assertThat(getTaskStatus().source()).contains("other");
        assertThat(getTaskStatus().state()).isEqualTo(TaskState.PAUSED);
    }

    @Test
    void tasksOfUnregisteredSourceAreRetired() {
        startWithReadOnlySource("cron=* * * * * *");

        restartAfter("5s");

        assertThat(registry.find("t")).isEmpty();
        assertThat(runs).isEmpty();
    }

    @Test
    void tasksOfStoppedNodesSourceAreRetiredAfterGracePeriod() {
        startScheduler();
        advanceClock("1s");
        table.setRow("cron=0 0 0 * * *");
        try (DynamicScheduler other =
                createBuilder().source("table", table.asReadOnly()).build()) {
            other.start();
        }

        advanceClock("1m");
        assertThat(registry.find("t")).isPresent();
        advanceClock("1m");

        assertThat(registry.find("t")).isEmpty();
    }

    @Test
    void renamingSourceKeepsNextFireTime() {
        startWithReadOnlySource("fixed-rate=1d");
        runDueTasks();

        restartAfter("1h", builder -> builder.source("renamed", table.asReadOnly()));

        assertThat(getTaskStatus().source()).contains("renamed");
        assertThat(getTaskStatus().nextRun()).contains(toInstant(86_400));
        assertThat(getScheduledSeconds()).containsExactly(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"enabled=2", "enabeld=false"})
    void invalidRowDoesNotEnableTask(String key) {
        startWithReadOnlySource("fixed-rate=1s; enabled=0");

        updateRowAndRefresh("fixed-rate=1s; " + key);

        assertThat(getTaskStatus().state()).isEqualTo(TaskState.PAUSED);
    }

    @Test
    void pauseDoesNotOverwriteInvalidRow() {
        startWithWritableSource("fixed-rate=1m");
        updateRowAndRefresh("fixed-rate=60");

        assertThat(registry.pause("t").state()).isEqualTo(TaskState.PAUSED);
        assertThat(table.rows.get("t")).isEqualTo(createTask("t", "ok", "fixed-rate=60"));
        updateRowAndRefresh("fixed-rate=60s");
        assertThat(getTaskStatus().state()).isEqualTo(TaskState.PAUSED);

        assertThat(registry.resume("t").state()).isEqualTo(TaskState.SCHEDULED);
        assertThat(getTaskStatus().overrides()).isEmpty();
    }

    @Test
    void pauseIsRevertedIfSourceFiltersOutDisabledRow() {
        startWithWritableSource("fixed-rate=1m");
        table.rowFilter = TaskDefinition::enabled;

        assertThatThrownBy(() -> registry.pause("t")).hasMessageContaining("also while it is disabled");

        assertThat(table.rows.get("t").enabled()).isTrue();
    }

    @Test
    void restartDoesNotRunPastOneOffFromWritableSource() {
        startWithWritableSource("at=2027-01-05");

        table.setRow("at=2020-01-01");
        registry.restart("t");
        runDueTasks();

        assertThat(formatHistory()).endsWith("MISSED");
        assertThat(runs).isEmpty();
    }

    @Test
    void windowReopensWhenRowIsRestored() {
        TaskDefinition row = createTask("t", "window", "at=2027-01-04 12:00; window=1m");
        table.rows.put("t", row);
        startScheduler(this::addReadOnlySource);
        advanceClock("10s");

        table.rows.clear();
        advanceClock("10s");
        table.rows.put("t", row);
        advanceClock("1h");

        assertThat(windowEvents).containsExactly("open 0", "close 10", "open 20", "close 60");
    }

    @Test
    void staleOneOffsAreMissedAndRecentOnesRunOnce() {
        startWithReadOnlySource("at=2027-01-04 11:59:59");
        advanceClock("5m");

        updateRowAndRefresh("at=2027-01-04 12:03:00");
        updateRowAndRefresh("at=2027-01-04 12:04:30");
        advanceClock("1m");
        TaskDefinition row = table.rows.remove("t");
        registry.refresh();
        table.rows.put("t", row);
        restartAfter("1m", this::addReadOnlySource);
        assertThat(formatHistory()).isEqualTo("-1 MISSED, 180 MISSED, 270 SUCCEEDED");

        table.setRow("at=2027-01-04 12:30:00");
        restartAfter("1h", this::addReadOnlySource);
        assertThat(getScheduledSeconds()).containsExactly(270, 1800);
    }

    @Test
    void invalidDeclaredTaskFailsStartup() {
        table.setRow("corn=0 * * * * *");

        assertThatThrownBy(() -> startScheduler(builder -> builder.declaredSource("yaml", table.asReadOnly())
                        .declaredSource("more", () -> List.of(createTask("u", "unknown", "")))))
                .satisfies(ex -> assertThat(ex.getSuppressed())
                        .singleElement()
                        .asString()
                        .contains("'u'"))
                .isInstanceOf(InvalidTaskException.class)
                .hasMessageContaining("Did you mean 'cron'?");
        assertThat(registry.isRunning()).isFalse();
    }

    @Test
    void changingDefaultZoneReschedulesTasks() {
        startWithReadOnlySource("cron=0 0 21 * * *");

        restartAfter("0s", builder -> addReadOnlySource(builder.zone(ZoneId.of("Asia/Shanghai"))));

        assertThat(getTaskStatus().nextRun()).contains(toInstant(3600));
    }

    @Test
    void editsAreWrittenThroughToWritableSource() {
        startWithWritableSource("cron=0 0 * * * *");

        registry.pause("t");
        registry.reschedule("t", Schedule.cron("0 5 * * * *"));
        registry.add(createTask("u", "ok", "at=2027-01-04 11:00"), "table");
        registry.put(createTask("u", "ok", "at=2027-01-04 11:00; description=edited"));
        runDueTasks();

        assertThat(table.rows.get("t")).isEqualTo(createTask("t", "ok", "cron=0 5 * * * *; enabled=false"));
        assertThat(table.rows.get("u").description()).contains("edited");
        assertThat(getTaskStatus().overrides()).isEmpty();
        assertThat(getScheduledSeconds()).containsExactly(-3600);
        assertThat(registry.remove("t")).isTrue();
        assertThat(table.rows).containsOnlyKeys("u");
    }

    @Test
    void editWithUnsupportedKeyIsRejectedAtomically() {
        startWithWritableSource("cron=0 0 * * * *");
        Map<String, TaskDefinition> before = Map.copyOf(table.rows);

        assertThatThrownBy(() -> registry.put(createTask("t", "ok", "cron=0 5 * * * *; timeout=1m")))
                .isInstanceOf(TaskConflictException.class)
                .hasMessageContaining("cannot hold its timeout");
        assertThatThrownBy(() -> registry.add(createTask("u", "ok", "timeout=1m"), "table"))
                .hasMessageContaining("cannot hold its timeout");

        assertThat(table.rows).isEqualTo(before);
        assertThat(getTaskStatus().nextRun()).contains(toInstant(3600));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void restartReloadsCronFromSource(boolean writable) {
        table.setRow("cron=0 0 * * * *");
        startScheduler(builder -> builder.source("table", writable ? table : table.asReadOnly()));

        table.setRow("cron=0 7 * * * *");
        registry.stop("t");

        assertThat(registry.restart("t").nextRun()).contains(toInstant(420));
        assertThat(table.rows.get("t")).isEqualTo(createTask("t", "ok", "cron=0 7 * * * *"));
    }

    /** Simulates a table that has no column for the timeout. */
    private static final class TableSource implements WritableTaskSource {

        final Map<String, TaskDefinition> rows = new ConcurrentHashMap<>();
        volatile Predicate<TaskDefinition> rowFilter = _ -> true;
        volatile Runnable beforeLoad = () -> {};
        volatile Runnable afterLoad = () -> {};

        TaskSource asReadOnly() {
            return () -> List.copyOf(load());
        }

        void setRow(String keys) {
            rows.put("t", createTask("t", "ok", keys));
        }

        @Override
        public List<TaskDefinition> load() {
            beforeLoad.run();
            List<TaskDefinition> loaded =
                    rows.values().stream().filter(rowFilter).toList();
            afterLoad.run();
            return loaded;
        }

        @Override
        public void save(TaskDefinition definition) {
            rows.put(definition.id(), definition.withTimeout(null));
        }

        @Override
        public void delete(String id) {
            rows.remove(id);
        }
    }
}
