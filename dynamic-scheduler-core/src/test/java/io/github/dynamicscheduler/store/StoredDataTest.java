package io.github.dynamicscheduler.store;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.store.jdbc.JdbcStore;
import io.github.dynamicscheduler.store.jdbc.TestDatabase;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.NodeRecord;
import io.github.dynamicscheduler.store.model.PendingRun;
import io.github.dynamicscheduler.store.model.RunOutput;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.RunStatistics;
import io.github.dynamicscheduler.store.model.SourceBinding;
import io.github.dynamicscheduler.store.model.SourceRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskExecutionState;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.store.model.TriggerState;
import io.github.dynamicscheduler.text.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** This release must read all data that each earlier one wrote. {@link #main} writes a new release's dumps. */
class StoredDataTest {

    private static final long BASE_TIME = Instant.parse("2027-01-04T12:00:00Z").toEpochMilli();
    private static final RunOutput OUTPUT = new RunOutput(new TaskRun.Progress(3, 10), List.of("first line", "第二行"));

    private static final TaskDefinition EVERY_KEY = parseDefinition("a-every-key", """
            job=report; description=It's "daily"; cron=0 0 9 ? * 2-6; dialect=quartz; zone=Asia/Shanghai; initial-delay=5s;
            start-at=2027-01-01 08:00; end-at=2030-01-01T00:00Z; jitter=30s; calendar=cn; run-on-startup=true; overlap=queue;
            misfire=catch-up; max-lateness=1h; timeout=10m; max-attempts=3; backoff=1m; on-crash=skip; params.region=华东\\1""");
    private static final TaskDefinition WINDOW =
            parseDefinition("b-window", "job=recorder; fixed-rate=1d; window=2h; zone=UTC");
    private static final TaskDefinition NODE_SCOPED =
            parseDefinition("c-node", "job=cache; fixed-delay=30s; scope=node; zone=UTC");
    private static final TaskDefinition INVALID = parseDefinition("d-invalid", "job=report; fixed-rate=30; zone=UTC");
    private static final TaskDefinition RETIRED = parseDefinition("e-retired", "job=report; zone=UTC");
    private static final TaskDefinition FINISHED =
            parseDefinition("订单-7", "job=expire; at=2027-01-04T12:00Z; zone=UTC");

    private static final List<StoredTask> TASKS = List.of(
            new StoredTask(
                    EVERY_KEY.withEnabled(false),
                    BASE_TIME,
                    new SourceBinding("yaml", EVERY_KEY, Set.of("enabled"), null, true),
                    new TriggerState(
                            BASE_TIME + 9_000,
                            BASE_TIME,
                            List.of(new PendingRun(
                                    11, RunTrigger.CATCH_UP, BASE_TIME, 3, 1, BASE_TIME + 60_000, NEVER)),
                            List.of()),
                    Map.of(),
                    new TaskExecutionState("page 7", BASE_TIME - 5, true, UNSET, UNSET)),
            new StoredTask(
                    WINDOW,
                    BASE_TIME + 1,
                    null,
                    new TriggerState(
                            BASE_TIME + 86_400_000,
                            BASE_TIME,
                            List.of(),
                            List.of(new Claim(
                                    13,
                                    "node-1",
                                    BASE_TIME + 2,
                                    new PendingRun(
                                            12, RunTrigger.SCHEDULE, BASE_TIME, 1, 0, BASE_TIME, BASE_TIME + 99_000),
                                    Claim.Signal.MOVED,
                                    OUTPUT))),
                    Map.of(),
                    TaskExecutionState.EMPTY),
            new StoredTask(
                    NODE_SCOPED,
                    BASE_TIME,
                    null,
                    TriggerState.EMPTY,
                    Map.of("node-1", new TriggerState(BASE_TIME + 30_000, BASE_TIME, List.of(), List.of())),
                    TaskExecutionState.EMPTY),
            new StoredTask(
                    INVALID,
                    BASE_TIME,
                    new SourceBinding("table", INVALID, Set.of(), "It needs a unit.", false),
                    TriggerState.EMPTY,
                    Map.of(),
                    TaskExecutionState.EMPTY),
            new StoredTask(
                    RETIRED,
                    BASE_TIME,
                    new SourceBinding("table", RETIRED, Set.of(), null, true),
                    TriggerState.EMPTY,
                    Map.of(),
                    new TaskExecutionState("kept", UNSET, false, UNSET, BASE_TIME)),
            new StoredTask(
                    FINISHED,
                    BASE_TIME,
                    null,
                    new TriggerState(NEVER, BASE_TIME, List.of(), List.of()),
                    Map.of(),
                    new TaskExecutionState(null, BASE_TIME, false, BASE_TIME + 4, UNSET)));

    private static final List<RunRecord> RUNS = List.of(
            new RunRecord(
                    11,
                    2,
                    EVERY_KEY.id(),
                    "report",
                    RunTrigger.CATCH_UP,
                    BASE_TIME,
                    BASE_TIME,
                    BASE_TIME + 3,
                    BASE_TIME + 9,
                    "node-1",
                    RunOutcome.FAILED,
                    "It failed.",
                    "java.lang.Error\n\tat a.B",
                    OUTPUT),
            new RunRecord(
                    10,
                    1,
                    EVERY_KEY.id(),
                    "report",
                    RunTrigger.SCHEDULE,
                    BASE_TIME - 9_000,
                    BASE_TIME - 1_000,
                    BASE_TIME,
                    BASE_TIME,
                    "node-1",
                    RunOutcome.MISSED,
                    "Too late.",
                    null,
                    null));
    private static final RunStatistics STATISTICS = new RunStatistics(BASE_TIME, RunOutcome.FAILED, 2, 30, 20);
    private static final NodeRecord NODE = new NodeRecord(
            "node-1", BASE_TIME, BASE_TIME + 15_000, "abc", BASE_TIME, Set.of("report", "cache"), Set.of("yaml"));
    private static final SourceRecord SOURCE =
            new SourceRecord("table", BASE_TIME + 1, BASE_TIME, 2, "It is down.", List.of("A row has no id."));

    @ParameterizedTest
    @MethodSource("io.github.dynamicscheduler.store.jdbc.TestDatabase#getAvailableKinds")
    void readsDumpOfSchemaVersion1(TestDatabase.Kind kind) {
        try (TestDatabase database = TestDatabase.create(kind)) {
            DataSource pool = database.createPool();
            new ResourceDatabasePopulator(false, false, "UTF-8", new ClassPathResource("dumps/1/" + getFileName(kind)))
                    .execute(pool);

            Store store = JdbcStore.builder(pool).build();

            assertThat(store.getTaskStore()
                            .listTasks(new TaskFilter(null, null, null, null, null, null, true), null, 100))
                    .isEqualTo(TASKS);
            assertThat(store.getTaskStore().pollTasks(Set.of("recorder"))).satisfies(pollResult -> {
                assertThat(pollResult.nextDueTime()).isEqualTo(BASE_TIME + 86_400_000);
                assertThat(pollResult.watchedTasks())
                        .map(StoredTask::getId)
                        .containsExactlyInAnyOrder("b-window", "c-node");
            });
            assertThat(store.getHistoryStore().findRuns(null, null, null, 100)).isEqualTo(RUNS);
            assertThat(store.getHistoryStore().findStatistics(BASE_TIME)).containsExactly(STATISTICS);
            assertThat(store.getClusterStore().findNodes()).containsExactly(NODE);
            assertThat(store.getClusterStore().findSources()).containsExactly(SOURCE);
        }
    }

    /** The argument is the output directory. */
    public static void main(String[] args) throws IOException {
        for (TestDatabase.Kind kind : TestDatabase.getAvailableKinds()) {
            try (TestDatabase database = TestDatabase.create(kind)) {
                DataSource pool = database.createPool();
                populateStore(JdbcStore.builder(pool).build());
                StringBuilder dump =
                        new StringBuilder(new ClassPathResource("schema-" + getFileName(kind), JdbcStore.class)
                                .getContentAsString(StandardCharsets.UTF_8));
                for (String table :
                        List.of("dynamic_task", "dynamic_run", "dynamic_tally", "dynamic_node", "dynamic_source")) {
                    new JdbcTemplate(pool)
                            .query("select * from " + table, (row, i) -> formatInsert(table, row, kind))
                            .forEach(dump::append);
                }
                Files.writeString(Path.of(args[0], getFileName(kind)), dump);
            }
        }
    }

    private static void populateStore(Store store) {
        for (StoredTask task : TASKS) {
            List<RunRecord> runs = RUNS.stream()
                    .filter(run -> run.taskId().equals(task.getId()))
                    .toList();
            store.getTaskStore().updateTasks(List.of(task.getId()), (id, _) -> new TaskUpdate(id, task, runs, null));
        }
        store.getHistoryStore().addStatistics(List.of(STATISTICS));
        store.getClusterStore().renewNode(NODE);
        store.getClusterStore().updateSource(SOURCE.name(), _ -> SOURCE);
    }

    private static String formatInsert(String table, ResultSet row, TestDatabase.Kind kind) throws SQLException {
        List<String> values = new ArrayList<>();
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            values.add(formatLiteral(row.getObject(i), kind));
        }
        return "insert into " + table + " values (" + String.join(", ", values) + ");\n";
    }

    private static String formatLiteral(Object value, TestDatabase.Kind kind) {
        if (value instanceof byte[] bytes) {
            return "X'" + HexFormat.of().formatHex(bytes) + "'";
        }
        if (value instanceof String text) {
            boolean backslashEscapes = kind == TestDatabase.Kind.MYSQL || kind == TestDatabase.Kind.MARIADB;
            return "'" + (backslashEscapes ? text.replace("\\", "\\\\") : text).replace("'", "''") + "'";
        }
        return String.valueOf(value);
    }

    private static String getFileName(TestDatabase.Kind kind) {
        return Text.toKebabCase(kind) + ".sql";
    }

    private static TaskDefinition parseDefinition(String id, String keys) {
        return TaskDefinition.fromMap(
                id,
                Pattern.compile(";")
                        .splitAsStream(keys)
                        .map(key -> key.split("=", 2))
                        .collect(Collectors.toMap(key -> key[0], key -> key[1])));
    }
}
