package io.github.dynamicscheduler.boot.source;

import static io.github.dynamicscheduler.boot.TestApplications.START;
import static io.github.dynamicscheduler.boot.TestApplications.advanceClock;
import static io.github.dynamicscheduler.boot.TestApplications.createRunnerWithTestClock;
import static io.github.dynamicscheduler.boot.TestApplications.getTaskStatus;
import static io.github.dynamicscheduler.boot.TestApplications.prefixProperties;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.boot.config.binding.PropertyGroup;
import io.github.dynamicscheduler.store.jdbc.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.QueryTimeoutException;

/** Executes the queries in docs/sql-source.md. */
class SqlSourceTest {

    private static final String DATABASES = "io.github.dynamicscheduler.store.jdbc.TestDatabase#getAvailableKinds";

    private TestDatabase database;

    @AfterEach
    void dropDatabase() {
        database.close();
    }

    @ParameterizedTest
    @MethodSource(DATABASES)
    void invalidRowsDoNotAffectValidRows(TestDatabase.Kind kind) throws IOException {
        database = TestDatabase.create(kind);
        createTable(
                "task_scheduled",
                "task_key text, task_desc text, task_cron text, status int",
                "(null, null, null, null), ('noop', '缓存', '0　0　3　*　*　？ ', 1), ('hour', null, '0 0 25 * * ?', 1), ('off', null, '0 * * * * ?', 2)");
        createRunnerWithTestClock()
                .withBean(DataSource.class, database::createPool)
                .withBean("off", Job.class, () -> _ -> {})
                .withPropertyValues(
                        prefixProperties("zone=UTC", "sources.old.query=" + findDocumentedQuery("task_scheduled")))
                .run(context -> {
                    advanceClock(context, Duration.ZERO);
                    assertThat(getTaskStatus(context, "noop").nextRun()).contains(START.plus(Duration.ofHours(3)));
                    assertThat(getTaskStatus(context, "hour").state()).isEqualTo(TaskState.INVALID);
                    assertThat(getTaskStatus(context, "off").state()).isEqualTo(TaskState.PAUSED);
                });
    }

    @ParameterizedTest
    @MethodSource(DATABASES)
    void mapsEachExecuteModeToItsSchedule(TestDatabase.Kind kind) throws IOException {
        database = TestDatabase.create(kind);
        String timeType = getLocalTimeType(kind);
        createTable(
                "table_task_info",
                "id text, bean_name text, execute_method text, execute_mode int, cron text, period bigint, period_unit text, execute_time "
                        + timeType + ", param text",
                "('1', 'a', 'b', 0, '0 0/5 * * * ?', null, null, null, '{}'), ('2', 'a', 'b', 1, '', null, null, '2090-01-02 09:00:00', null),"
                        + "('3', 'a', 'b', 2, null, 20, 'SECONDS', null, null), ('4', 'a', 'b', 3, null, 2, 'minutes', '2020-01-02 09:00:00', '仓库')");
        assertThat(loadTasks("table_task_info"))
                .containsExactlyInAnyOrder(
                        createTask("1", "job=a.b", "cron=0 0/5 * * * ?", "params.text={}"),
                                createTask("2", "job=a.b", "at=2090-01-02 09:00"),
                        createTask("3", "job=a.b", "fixed-rate=20s"),
                                createTask(
                                        "4",
                                        "job=a.b",
                                        "fixed-delay=2m",
                                        "start-at=2020-01-02 09:00",
                                        "params.text=仓库"));
    }

    @ParameterizedTest
    @MethodSource(DATABASES)
    void pastOneOffRowsAreMissed(TestDatabase.Kind kind) {
        database = TestDatabase.create(kind);
        String timeType = getLocalTimeType(kind);
        createTable("reminders", "id int, due " + timeType, "(1, '2024-01-01 09:00:00'), (2, '2027-03-01 09:00:00')");
        createRunnerWithTestClock()
                .withBean(DataSource.class, database::createPool)
                .withPropertyValues(prefixProperties(
                        "zone=Asia/Shanghai",
                        "sources.old.defaults.job=noop",
                        "sources.old.query=select id, due as at from reminders"))
                .run(context -> {
                    advanceClock(context, Duration.ofHours(1));
                    assertThat(getTaskStatus(context, "1").lastRun().map(TaskRun::outcome))
                            .contains(RunOutcome.MISSED);
                    assertThat(getTaskStatus(context, "2").lastRun().map(TaskRun::outcome))
                            .contains(RunOutcome.SUCCEEDED);
                });
    }

    @Test
    void slowQueryTimesOut() {
        database = TestDatabase.create(TestDatabase.Kind.H2);
        String slowQuery = "select max(x * x) as id from system_range(1, 1000000000000) where mod(x, 7) = 9";
        SqlSource source = new SqlSource(
                database.createPool(), new PropertyGroup("source", Map.of("query", slowQuery, "query-timeout", "1s")));

        assertThatThrownBy(source::load).isInstanceOf(QueryTimeoutException.class);
    }

    @ParameterizedTest
    @MethodSource(DATABASES)
    void readsRuoYi(TestDatabase.Kind kind) throws IOException {
        database = TestDatabase.create(kind);
        createTable(
                "sys_job",
                "job_id bigint, job_name text, invoke_target varchar(99), cron_expression text, status char(1), concurrent char(1), misfire_policy char(1)",
                "(1, null, 'a.b(''x'')', '0 0 9 ? * 2', '0', '0', '1'), (2, null, 'a.c', '0 0 9 ? * 2', '1', '1', '3')");
        assertThat(loadTasks("sys_job"))
                .containsExactlyInAnyOrder(
                        createTask(
                                "ruoyi-1",
                                "job=a.b",
                                "cron=0 0 9 ? * 2",
                                "params.text=x",
                                "enabled=true",
                                "overlap=allow",
                                "misfire=catch-up"),
                        createTask(
                                "ruoyi-2",
                                "job=a.c",
                                "cron=0 0 9 ? * 2",
                                "enabled=false",
                                "overlap=queue",
                                "misfire=skip"));
    }

    @ParameterizedTest
    @MethodSource(DATABASES)
    void readsXxlJob(TestDatabase.Kind kind) throws IOException {
        database = TestDatabase.create(kind);
        createTable(
                "xxl_job_info",
                "id int, job_desc text, executor_handler text, executor_param text, glue_type text, schedule_type text, schedule_conf text,"
                        + " trigger_status int, executor_block_strategy text, misfire_strategy text, executor_timeout int, executor_fail_retry_count int",
                "(1, null, 'h', 'x', 'BEAN', 'FIX_RATE', '30', 1, 'COVER_EARLY', 'FIRE_ONCE_NOW', 5, 2),"
                        + "(2, null, 'h', '', 'BEAN', 'NONE', '', 0, 'SERIAL_EXECUTION', 'DO_NOTHING', 0, 0), (3, null, 'h', '', 'GLUE_SHELL', 'NONE', '', 1, '', '', 0, 0)");
        assertThat(loadTasks("xxl_job_info"))
                .containsExactlyInAnyOrder(
                        createTask(
                                "xxl-1",
                                "job=h",
                                "params.text=x",
                                "fixed-rate=30s",
                                "enabled=true",
                                "overlap=replace",
                                "misfire=run-once",
                                "timeout=5s",
                                "max-attempts=3"),
                        createTask(
                                "xxl-2", "job=h", "enabled=false", "overlap=queue", "misfire=skip", "max-attempts=1"));
    }

    private void createTable(String name, String columns, String rows) {
        String charsetClause = database.getKind() == TestDatabase.Kind.MARIADB ? " charset utf8mb4" : "";
        database.execute("create table " + name + " (" + columns + ")" + charsetClause);
        database.execute("insert into " + name + " values " + rows);
    }

    private List<TaskDefinition> loadTasks(String table) throws IOException {
        return new SqlSource(
                        database.createPool(),
                        new PropertyGroup(
                                "source", Map.of("query", findDocumentedQuery(table), "defaults.dialect", "quartz")))
                .load();
    }

    private static TaskDefinition createTask(String id, String... keys) {
        return TaskDefinition.fromMap(
                id,
                Stream.of(keys).map(key -> key.split("=", 2)).collect(Collectors.toMap(key -> key[0], key -> key[1])),
                Map.of("dialect", "quartz"));
    }

    private static String findDocumentedQuery(String table) throws IOException {
        return Pattern.compile("(?s)```sql\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/sql-source.md")))
                .results()
                .map(block -> block.group(1))
                .filter(sql -> sql.contains("from " + table))
                .findFirst()
                .orElseThrow();
    }

    private static String getLocalTimeType(TestDatabase.Kind kind) {
        return switch (kind) {
            case H2, POSTGRESQL -> "timestamp";
            case MYSQL, MARIADB -> "datetime";
        };
    }
}
