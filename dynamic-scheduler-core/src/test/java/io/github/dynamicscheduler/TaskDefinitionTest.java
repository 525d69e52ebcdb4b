package io.github.dynamicscheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TaskDefinitionTest {

    /** A value for each key that is not its default, in the form that {@link TaskDefinition#toMap()} returns. */
    private static final Map<TaskKey, Object> SAMPLE_VALUES = Map.ofEntries(
            Map.entry(TaskKey.JOB, "report"),
            Map.entry(TaskKey.DESCRIPTION, "Daily report"),
            Map.entry(TaskKey.ENABLED, false),
            Map.entry(TaskKey.CRON, "0 0 9 * * *"),
            Map.entry(TaskKey.FIXED_RATE, "5m"),
            Map.entry(TaskKey.FIXED_DELAY, "90s"),
            Map.entry(TaskKey.AT, "2027-03-01T09:05:00Z"),
            Map.entry(TaskKey.ZONE, "Asia/Shanghai"),
            Map.entry(TaskKey.DIALECT, "quartz"),
            Map.entry(TaskKey.INITIAL_DELAY, "30s"),
            Map.entry(TaskKey.START_AT, "2027-03-01T09:05"),
            Map.entry(TaskKey.END_AT, "2027-04-01T18:00:00Z"),
            Map.entry(TaskKey.JITTER, "2s"),
            Map.entry(TaskKey.CALENDAR, "holidays"),
            Map.entry(TaskKey.SCOPE, "node"),
            Map.entry(TaskKey.RUN_ON_STARTUP, true),
            Map.entry(TaskKey.WINDOW, "1h"),
            Map.entry(TaskKey.OVERLAP, "queue"),
            Map.entry(TaskKey.MISFIRE, "catch-up"),
            Map.entry(TaskKey.MAX_LATENESS, "10m"),
            Map.entry(TaskKey.TIMEOUT, "15m"),
            Map.entry(TaskKey.MAX_ATTEMPTS, 3),
            Map.entry(TaskKey.BACKOFF, "1m"),
            Map.entry(TaskKey.ON_CRASH, "skip"));

    private static TaskDefinition parseTask(String key, Object value) {
        return TaskDefinition.fromMap("t", Collections.singletonMap(key, value));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixedRate      | 90 SECONDS                       | fixed-rate     | 90s
            FIXED_DELAY    | ５ｍ                             | fixed-delay    | 5m
            timeout        | 1h 30m                           | timeout        | 90m
            timeout        | 1.5 Hours                        | timeout        | 90m
            timeout        | pt5m                             | timeout        | 5m
            timeout        | 5分钟                            | timeout        | 5m
            at             | 2027/3/1 9:05                    | at             | 2027-03-01T09:05
            at             | 2027年3月1日 09:05:00            | at             | 2027-03-01T09:05
            at             | ２０２７－０３－０１　０９：０５ | at             | 2027-03-01T09:05
            at             | 2027-03-01 9:05 pm               | at             | 2027-03-01T21:05
            at             | 20270301T090500Z                 | at             | 2027-03-01T09:05:00Z
            at             | 2027-03-01t09:05:00.123456+08:00 | at             | 2027-03-01T01:05:00.123Z
            at             | 2027-03-01 09:05:00+08           | at             | 2027-03-01T01:05:00Z
            end_at         | 2027-03-01                       | end-at         | 2027-03-01T23:59:59.999
            zone           | asia/shanghai                    | zone           | Asia/Shanghai
            zone           | America / new york               | zone           | America/New_York
            zone           | utc+8                            | zone           | UTC+08:00
            Misfire        | Catch Up                         | misfire        | catch-up
            enabled        | N                                | enabled        | false
            runOnStartup   | 1                                | run-on-startup | true
            max attempts   | 3.0                              | max-attempts   | 3
            PARAM_REGION   | EU                               | params         | {region=EU}
            paramRegionId  | 7                                | params         | {regionId=7}
            params.Region  | EU                               | params         | {Region=EU}
            """)
    void parsesRelaxedKeysAndValues(String key, String value, String expectedKey, String expectedValue) {
        TaskDefinition task = parseTask(" " + key, "\u00a0" + value + " ".repeat(expectedKey.equals("params") ? 0 : 1));

        task.validate();
        assertThat(task.toMap().get(expectedKey).toString().replace("\u00a0", ""))
                .isEqualTo(expectedValue);
    }

    @ParameterizedTest
    @EnumSource(TaskKey.class)
    void everyKeyRoundTripsInKebabSnakeAndCamelCase(TaskKey key) {
        Object value = SAMPLE_VALUES.get(key);
        assertThat(value).as("the entry for %s in SAMPLE_VALUES", key).isNotNull();
        String snakeCase = key.name().toLowerCase(Locale.ROOT);
        String kebabCase = snakeCase.replace('_', '-');
        String camelCase = Pattern.compile("_(.)")
                .matcher(snakeCase)
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
        Map<String, Object> expected =
                new HashMap<>(TaskDefinition.fromMap("t", Map.of()).toMap());
        assertThat(expected).doesNotContainEntry(kebabCase, value);
        expected.put(kebabCase, value);

        for (String name : List.of(kebabCase, snakeCase, camelCase)) {
            TaskDefinition task = parseTask(name, value);

            // An unparsed key is written back too, so only validation shows that this one was parsed.
            task.validate();
            assertThat(task.toMap()).as(name).isEqualTo(expected);
            assertThat(TaskDefinition.fromMap("t", task.toMap())).as(name).isEqualTo(task);
        }
    }

    @Test
    void parsesJdbcDriverTypes() {
        Instant expected = Instant.parse("2027-03-01T01:00:00Z");
        LocalDateTime local = LocalDateTime.of(2027, 3, 1, 9, 0);
        ZoneId zone = ZoneId.of("Asia/Shanghai");

        assertThat(Stream.of(
                        expected,
                        Date.from(expected),
                        local,
                        Timestamp.valueOf(local),
                        local.atZone(zone),
                        local.atOffset(ZoneOffset.ofHours(8))))
                .map(value -> parseTask("at", value)
                        .withDefaults(zone, CronDialect.AUTO)
                        .schedule())
                .containsOnly(Schedule.once(expected));
        assertThat(Stream.of(true, 1, 1L, BigDecimal.ONE, "t"))
                .allMatch(value -> parseTask("enabled", value).equals(parseTask("job", "t")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-rate   | 30                | a number and a unit
            fixed-rate   | 0s                | from 1ms to 100 years
            fixed-delay  | -5s               | from 1ms to 100 years
            timeout      | 99999999999d      | 100 years
            timeout      | 2 months          | a number and a unit
            at           | 01/02/2027        | day and month can be confused
            at           | 2027-02-30 09:00  | no such date
            at           | 1900-01-01        | 1970 to 9999
            zone         | Asia/Shangai      | Did you mean 'Asia/Shanghai'?
            zone         | CST               | Use a region
            enabled      | 2                 | status = 1
            overlap      | never             | skip, queue, replace, allow
            max-attempts | 0                 | from 1
            cron         | 0 0 9 ? * 2-6     | dialect
            cron         | 0 0 0 30 2 *      | no date matches
            cron         |                   | schedule is empty
            timeuot      | 5s                | Did you mean 'timeout'?
            params       | a=b               | param_region
            """)
    void retainsInvalidValueUntilValidation(String key, String value, String expectedMessage) {
        TaskDefinition task = parseTask(key, value);

        assertThatThrownBy(task::validate)
                .isInstanceOfSatisfying(
                        InvalidTaskException.class, ex -> assertThat(ex.key()).isEqualTo(key))
                .hasMessageContainingAll("'t'", expectedMessage);
        assertThat(TaskDefinition.fromMap("t", task.toMap())).isEqualTo(task);
    }

    @Test
    void rejectsConflictingKeys() {
        TaskDefinition once = parseTask("at", "2027-03-01");

        assertThatThrownBy(once.withEndAt(Instant.EPOCH)::validate).hasMessageContaining("would never run");
        assertThatThrownBy(parseTask("fixed-rate", "1m").withJitter(Duration.ofHours(1))::validate)
                .hasMessageContaining("out of order");

        assertThatThrownBy(TaskDefinition.fromMap("t", Map.of("cron", "* * * * *", "fixed-rate", "1s"))::validate)
                .hasMessageContaining("already has cron");
        assertThatThrownBy(once.withInitialDelay(Duration.ofHours(1))::validate).hasMessageContaining("one-off");
        assertThatThrownBy(once.withWindow(Duration.ofHours(1)).withTimeout(Duration.ofHours(1))::validate)
                .hasMessageContaining("ends by itself");
        assertThatThrownBy(once.withStartAt(Instant.EPOCH.plusSeconds(9)).withEndAt(Instant.EPOCH)::validate)
                .hasMessageContaining("before start-at");
    }

    @Test
    void nullAndBlankAreUnsetExceptNullEnabledIsFalse() {
        assertThat(parseTask("timeout", " ")).isEqualTo(TaskDefinition.of("t", "t", Schedule.manual()));
        assertThat(parseTask("cron", "-")).isEqualTo(parseTask("param_a", null));
        assertThat(parseTask("enabled", null).enabled()).isFalse();
    }

    @Test
    void defaultsApplyOnlyToUnsetKeys() {
        TaskDefinition task = TaskDefinition.fromMap(
                "t",
                Map.of("fixed_rate", "1m", "TIMEOUT", "", "overlap", "skip", "param_a", "row", "PARAM_USERID", "7"),
                Map.of(
                        "job",
                        "report",
                        "cron",
                        "* * * * *",
                        "timeout",
                        "10m",
                        "overlap",
                        "queue",
                        "params",
                        Map.of("a", "x", "b", "y", "userId", "0")));

        assertThat(task)
                .isEqualTo(TaskDefinition.of("t", "report", Schedule.fixedRate(Duration.ofMinutes(1)))
                        .withTimeout(Duration.ofMinutes(10))
                        .withParams(Map.of("a", "row", "b", "y", "userid", "7")));
    }

    @Test
    void constructionDefersErrorsToValidation() {
        assertThat(Stream.of(
                        TaskDefinition.of(null, null, null),
                        TaskDefinition.of("t", "j", null),
                        TaskDefinition.of("t", "j", Schedule.cron(null)),
                        TaskDefinition.of("t", "j", Schedule.fixedRate(null)),
                        TaskDefinition.of("t", "j", Schedule.fixedDelay(Duration.ofSeconds(Long.MAX_VALUE))),
                        TaskDefinition.of("t", "j", Schedule.once(null)),
                        TaskDefinition.of("t", "j", Schedule.manual())
                                .withEndAt(Instant.MAX)
                                .withParam(null, "x")))
                .allSatisfy(task -> assertThatThrownBy(task::validate).isInstanceOf(InvalidTaskException.class));
    }

    @Test
    void sizeLimitErrorsAreBoundedSingleLineMessages() {
        TaskDefinition task =
                TaskDefinition.of("x".repeat(200), "j", Schedule.manual()).withParam("a", "x".repeat(262_143));
        String oversizedText = "a\n".repeat(500_000);

        task.validate();
        assertThatThrownBy(task.withParam("b", "")::validate).hasMessageContaining("262144");
        assertThat(Stream.of(
                        TaskDefinition.of(oversizedText, "j", Schedule.manual()),
                        parseTask("cron", oversizedText),
                        parseTask("description", oversizedText),
                        parseTask("zone", oversizedText),
                        parseTask(oversizedText, "x")))
                .allSatisfy(invalid -> assertThatThrownBy(invalid::validate)
                        .message()
                        .hasSizeLessThan(900)
                        .doesNotContain("\n"));
    }

    @Test
    void toStringOmitsParamValues() {
        assertThat(parseTask("params.token", "secret").toString())
                .contains("token")
                .doesNotContain("secret");
    }

    @Test
    void schedulesComputeNextFireTimes() {
        Instant start = Instant.parse("2027-01-04T12:00:00Z");

        assertThat(Schedule.cron("0 9 * * *", ZoneId.of("Asia/Shanghai")).nextTimes(start, 1))
                .containsExactly(Instant.parse("2027-01-05T01:00:00Z"));
        assertThat(Schedule.fixedRate(Duration.ofSeconds(5)).nextTimes(start, 2))
                .containsExactly(start.plusSeconds(5), start.plusSeconds(10));
        assertThat(Schedule.once(start.plusSeconds(1)).nextTimes(start, 2)).hasSize(1);
        assertThatThrownBy(() -> Schedule.cron("invalid").nextTimes(start, 1)).isInstanceOf(InvalidTaskException.class);
    }

    /** Any input yields a definition that is valid or fails validation, and stays so after a round trip. */
    @Test
    void randomKeysRoundTripOrFailValidation() {
        Random random = new Random(7);
        List<String> names = Stream.concat(
                        Stream.of(TaskKey.values()).map(TaskKey::getLabel),
                        Stream.of("params", "param_a", "params.", "id", "", "x"))
                .toList();
        List<String> fragments = List.of(
                "0",
                "5",
                "99999999999",
                "s",
                "d",
                "-",
                "PT",
                "2027",
                "-03-01",
                " 09:00",
                "T",
                "Z",
                "+08:00",
                "* * * * *",
                "true",
                "queue",
                "node",
                "UTC",
                "\0",
                "\ud800",
                "　",
                ".",
                "/",
                "$1",
                "\\",
                "quartz");
        int validCount = 0;
        for (int i = 0; i < 30_000; i++) {
            Map<String, Object> keys = new HashMap<>();
            for (int k = random.nextInt(3); k >= 0; k--) {
                String text = random.ints(random.nextInt(4), 0, fragments.size())
                        .mapToObj(fragments::get)
                        .collect(Collectors.joining());
                keys.put(
                        names.get(random.nextInt(names.size())),
                        switch (random.nextInt(12)) {
                            case 0 -> null;
                            case 1 -> random.nextInt(4);
                            case 2 -> Map.of(text, List.of(text));
                            default -> text;
                        });
            }
            TaskDefinition task = TaskDefinition.fromMap("t", keys);
            TaskDefinition stored = TaskDefinition.fromMap("t", task.toMap());
            try {
                task.validate();
                validCount++;
                assertThat(stored).isEqualTo(task);
            } catch (InvalidTaskException _) {
                assertThatThrownBy(stored::validate, "%s", keys).isInstanceOf(InvalidTaskException.class);
            }
        }
        assertThat(validCount).isBetween(3_000, 27_000);
    }
}
