package io.github.dynamicscheduler.cron;

import static io.github.dynamicscheduler.cron.CronFixtures.getNextTimes;
import static io.github.dynamicscheduler.cron.CronFixtures.parseEpochMilli;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * Runs each row of {@code cron-cases.tsv}. The column {@code expected} holds the next three fire times (fewer if the
 * schedule ends), {@code NONE} if there is no fire time, or {@code REJECT} if the expression is invalid.
 */
class CronCasesFileTest {

    @ParameterizedTest
    @CsvFileSource(resources = "cron-cases.tsv", delimiter = '\t', numLinesToSkip = 1)
    void expressionHasExpectedResult(
            String expression, String zone, String after, String expected, String dialectName) {
        Dialect dialect = Dialect.valueOf(dialectName.toUpperCase(Locale.ROOT));
        if (expected.equals("REJECT")) {
            assertThatThrownBy(() -> CronExpression.parse(expression, dialect))
                    .isInstanceOf(InvalidCronException.class);
            return;
        }
        List<OffsetDateTime> expectedTimes = expected.equals("NONE")
                ? List.of()
                : Arrays.stream(expected.split(",", -1))
                        .map(OffsetDateTime::parse)
                        .toList();
        CronExpression cron = CronExpression.parse(expression, dialect);

        assertThat(getNextTimes(cron, ZoneId.of(zone), parseEpochMilli(after), 3))
                .isEqualTo(expectedTimes);
    }
}
