package io.github.dynamicscheduler.boot.config.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.WorkCalendar;
import io.github.dynamicscheduler.boot.source.YamlSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.env.RandomValuePropertySource;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.mock.env.MockEnvironment;

class PropertyReaderTest {

    private final MockEnvironment environment = new MockEnvironment();
    private final PropertyReader propertyReader = new PropertyReader(environment);

    @TempDir
    Path directory;

    @Test
    void preservesTaskIds() throws IOException {
        addYamlSource("""
            tasks:
              reportJob.run: { cron: "0 9 * * *", params: { a.b: x, cron: y } }
              日报: { job: noop }
              月报: { job: noop }
              "[a.params]": { job: noop }
              Foo: { job: noop }
              foo: { job: noop }
              007: { job: noop }
              on: { job: noop }
              1.10: { job: noop }
              bare:
            """);

        assertThat(loadTasks())
                .containsOnlyKeys("reportJob.run", "日报", "月报", "a.params", "Foo", "foo", "007", "on", "1.10", "bare");
        assertThat(loadTasks().get("reportJob.run").params()).isEqualTo(Map.of("a.b", "x", "cron", "y"));
    }

    @Test
    void namesResemblingKeysOrListIndexesAreNotSplit() throws IOException {
        addYamlSource("""
            tasks:
              sale.start: { at: 2027-03-01 09:00, params: { shard_0: a, shard_1: b, x: c, X: d } }
            """);

        assertThat(loadTasks()).containsOnlyKeys("sale.start");
        assertThat(loadTasks().get("sale.start").params())
                .isEqualTo(Map.of("shard_0", "a", "shard_1", "b", "x", "c", "X", "d"));
    }

    @Test
    void paramOverridesRelaxedNameInLowerPrecedenceSource() throws IOException {
        addYamlSource("tasks: { a: { params: { userId: dev } } }");
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource("prod", Map.of("spring.task.dynamic.tasks.a.params.user-id", "prod")));

        assertThat(loadTasks().get("a").params()).isEqualTo(Map.of("user-id", "prod"));
    }

    @Test
    void preservesRawScalarsAfterFileChanges() throws IOException {
        Path file = addYamlSource("""
            tasks:
              a:
                at: 2027-03-01 09:00:00
                zone: +08:00
                enabled: off
                params: &shared { zip: 01234, version: 1.10, country: NO, time: 12:30, big: 1e3, 404: x, ids: [01, 2] }
              b: { params: *shared }
            """);
        Map<String, String> params = Map.of(
                "zip", "01234", "version", "1.10", "country", "NO", "time", "12:30", "big", "1e3", "404", "x", "ids",
                "01,2");

        TaskDefinition task = loadTasks().get("a");
        assertThat(task.params()).isEqualTo(params);
        assertThat(task.enabled()).isFalse();
        assertThat(task.schedule()).isEqualTo(Schedule.once(Instant.parse("2027-03-01T01:00:00Z")));
        Files.writeString(file, "changed: true");
        assertThat(loadTasks().get("b").params()).isEqualTo(params);
    }

    @ParameterizedTest
    @ValueSource(strings = {"NIGHTLYREPORT_FIXEDRATE", "NIGHTLY_REPORT_FIXED_RATE"})
    void environmentVariableOverridesExistingTask(String name) throws IOException {
        addYamlSource("tasks: { nightly-report: { fixedRate: 1h, params: { batchSize: 1 } } }");
        addEnvironmentVariables(Map.of(
                "TASKS_" + name, "2h", "TASKS_NIGHTLYREPORT_PARAMS_BATCH_SIZE", "2", "JDBC_POLL_INTERVAL", "3s"));

        assertThat(loadTasks().values())
                .containsExactly(
                        TaskDefinition.of("nightly-report", "nightly-report", Schedule.fixedRate(Duration.ofHours(2)))
                                .withParam("batchSize", 2));
        assertThat(propertyReader.readFixedProperties().get("jdbc.poll-interval"))
                .contains("3s");
    }

    @Test
    void environmentVariablesDeclareTaskAndArgumentsOverrideThem() {
        addEnvironmentVariables(Map.of(
                "TASKS_CLEAN_UP_JOB",
                "noop",
                "TASKS_CLEANUP_START_AT",
                "2027-03-01T00:00Z",
                "TASKS_OTHER_JOB",
                "noop"));
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource("arguments", Map.of("spring.task.dynamic.tasks.other.job", "won")));

        assertThat(loadTasks().values())
                .extracting(TaskDefinition::job, task -> task.startAt().isPresent())
                .containsExactlyInAnyOrder(tuple("noop", true), tuple("won", false));
    }

    @ParameterizedTest
    @MethodSource("io.github.dynamicscheduler.TaskDefinition#getKeyNames")
    void everyTaskKeyIsRecognizedInFilesAndEnvironmentVariables(String key) throws IOException {
        addYamlSource(
                "tasks: { sale.start: { %s: file } }\nsources: { db: { defaults: { %s: file } } }".formatted(key, key));
        addEnvironmentVariables(
                Map.of("TASKS_EU_DAILY_" + key.toUpperCase(Locale.ROOT).replace('-', '_'), "variable"));

        assertThat(propertyReader.readMapEntries("tasks").entrySet())
                .extracting(Map.Entry::getKey, entry -> entry.getValue().values())
                .containsExactly(tuple("sale.start", Map.of(key, "file")), tuple("eu-daily", Map.of(key, "variable")));
        assertThat(propertyReader.readMapEntries("sources").get("db").values())
                .isEqualTo(Map.of("defaults." + key, "file"));
    }

    @Test
    void rejectsEnvironmentVariableMatchingTwoTasks() throws IOException {
        addYamlSource("tasks: { a-b: { job: x }, ab: { job: x } }");
        addEnvironmentVariables(Map.of("TASKS_AB_JOB", "y"));

        assertThatThrownBy(this::loadTasks).hasMessageContaining("matches each of [a-b, ab]");
    }

    @Test
    void higherPrecedenceListReplacesAllItems() throws IOException {
        addYamlSource("adopt-scheduled: [a, b, c]\nhistory:");
        addEnvironmentVariables(Map.of("ADOPTSCHEDULED_0", "d"));

        assertThat(propertyReader.readFixedProperties().get("adopt-scheduled", PropertyGroup::splitList))
                .contains(List.of("d"));
    }

    @Test
    void resolvesRandomPlaceholderOnce() throws IOException {
        RandomValuePropertySource.addToEnvironment(environment);
        addYamlSource("tasks: { a: { description: '${random.uuid}' } }");

        TaskDefinition first = loadTasks().get("a");
        assertThat(first.description().orElseThrow()).hasSize(36);
        assertThat(loadTasks().get("a")).isEqualTo(first);
    }

    @ParameterizedTest
    @ValueSource(strings = {"FRI-MON", "friday – Monday", "Fri, sat; SUN mon", "ＦＲＩ～ＭＯＮ", "周五至周一", "fri..sun、星期一"})
    void parsesWeekdayFormats(String weekdays) {
        WorkCalendar calendar = CalendarParser.parse(new PropertyGroup("calendar", Map.of("weekdays", weekdays)));

        assertThat(LocalDate.of(2027, 3, 1).datesUntil(LocalDate.of(2027, 3, 8)).filter(calendar::isWorkday))
                .extracting(LocalDate::getDayOfMonth)
                .containsExactly(1, 5, 6, 7);
    }

    @Test
    void calendarWithoutWeekdaysHasOnlyExtraWorkdays() {
        WorkCalendar calendar = CalendarParser.parse(
                new PropertyGroup("calendar", Map.of("weekdays", " None", "extra-workdays", "2027-03-02")));

        assertThat(LocalDate.of(2027, 3, 1).datesUntil(LocalDate.of(2027, 3, 8)).filter(calendar::isWorkday))
                .containsExactly(LocalDate.of(2027, 3, 2));
    }

    private Map<String, TaskDefinition> loadTasks() {
        return new YamlSource(propertyReader)
                .load().stream().collect(Collectors.toMap(TaskDefinition::id, task -> task));
    }

    private Path addYamlSource(String text) throws IOException {
        Path file = Files.writeString(directory.resolve("application.yml"), "spring.task.dynamic:\n" + text.indent(2));
        new YamlPropertySourceLoader()
                .load("file", new FileSystemResource(file))
                .forEach(environment.getPropertySources()::addLast);
        return file;
    }

    private void addEnvironmentVariables(Map<String, String> variables) {
        Map<String, Object> prefixed = new TreeMap<>();
        variables.forEach((name, value) -> prefixed.put("SPRING_TASK_DYNAMIC_" + name, value));
        environment.getPropertySources().addFirst(new SystemEnvironmentPropertySource("variables", prefixed));
    }
}
