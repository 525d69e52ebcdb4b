package io.github.dynamicscheduler.cron;

import static io.github.dynamicscheduler.cron.CronFixtures.getNextTimes;
import static io.github.dynamicscheduler.cron.CronFixtures.pickRandom;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class CronParserTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            60 0 6 * * *          | AUTO   | second field: '60'          | 0-59
            W 0 6 * * ?           | AUTO   | second field: 'W'           | 0-59
            0 0 99999999999 * * * | AUTO   | hour field: '99999999999'   | 0-23
            0 0 6 1 Jan,Smarch *  | AUTO   | month field: 'Smarch'       | JAN-DEC
            0 0 6 ? * TUE99       | QUARTZ | day-of-week field: 'TUE99'  | unexpected '99'
            0 0 6 * * Friday      | AUTO   | day-of-week field: 'Friday' | unexpected 'day'
            0 0 6 * * 8           | AUTO   | day-of-week field: '8'      | SUN-SAT
            0 0 6 ? * 0-3         | QUARTZ | day-of-week field: '0-3'    | write SUN
            0 0 6 ? * TUE#0       | AUTO   | day-of-week field: 'TUE#0'  | #1 to #5
            0 0 6 ? * 2#1,3#1     | QUARTZ | day-of-week field: '2#1,3#1'| Spring dialect
            0 0 6 * * L           | AUTO   | day-of-week field: 'L'      | write SAT
            0 0 6 * * THU-TUE     | AUTO   | day-of-week field: 'THU-TUE'| split it
            0 0 6 5 * MON         | QUARTZ | day-of-week field: 'MON'    | write ?
            0 0 6 ? * ?           | QUARTZ | day-of-week field: '?'      | write *
            0 0 20-4 * * *        | AUTO   | hour field: '20-4'          | 20-23,0-4
            0 0 ? * * *           | AUTO   | hour field: '?'             | use *
            0 5,,7 6 * * *        | AUTO   | minute field: '5,,7'        | extra comma
            0 0 6, * * *          | AUTO   | hour field: '6,'            | extra comma
            0 5- 6 * * *          | AUTO   | minute field: '5-'          | 0-59
            0 5/ 6 * * *          | AUTO   | minute field: '5/'          | 1 or more
            0 /5 6 * * *          | SPRING | minute field: '/5'          | put *
            0 */61 * * * *        | AUTO   | minute field: '*/61'        | fixed-rate
            0 0 0/24 * * ?        | QUARTZ | hour field: '0/24'          | fixed-rate
            0 6 */45 * *          | AUTO   | day-of-month field: '*/45'  | fixed-rate
            0 0 6 L-40 * ?        | AUTO   | day-of-month field: 'L-40'  | L-30
            0 0 6 L-3W * *        | AUTO   | day-of-month field: 'L-3W'  | Quartz
            0 0 6 2-4W * ?        | AUTO   | day-of-month field: '2-4W'  | unexpected 'W'
            0 6 L * *             | AUTO   | day-of-month field: 'L'     | six fields
            0 6 * * 2#2           | AUTO   | day-of-week field: '2#2'    | six fields
            0 6 * * ?             | AUTO   | day-of-week field: '?'      | missing field
            0 0 6 * * ? 30        | AUTO   | year field: '30'            | 1970-2199
            0 0 6 * * ? 2040-2035 | AUTO   | year field: '2040-2035'     | earlier year first
            0 6 * * *             | SPRING | has 5 fields                | write 6
            0 0 6 * * *           | UNIX   | has 6 fields                | write 5
            nightly               | AUTO   | has 1 field                 | minute hour
            """)
    void errorNamesFieldInvalidItemAndFix(String text, Dialect dialect, String invalidItem, String fix) {
        assertThat(getParseErrorMessage(text, dialect))
                .contains(invalidItem, fix)
                .doesNotContain(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1-5 | Monday to Friday            | Sunday to Thursday          | MON-FRI or SUN-THU
            4#2 | the second Thursday         | the second Wednesday        | THU#2 or WED#2
            2L  | the last Tuesday            | the last Monday             | TUEL or MONL
            3,5 | Wednesday, Friday           | Tuesday, Thursday           | WED,FRI or TUE,THU
            """)
    void ambiguousWeekdayErrorListsBothInterpretations(String field, String spring, String quartz, String names) {
        assertThat(getParseErrorMessage("0 0 6 ? * " + field, Dialect.AUTO))
                .contains(spring + " in the Spring", quartz + " in the Quartz", names)
                .contains("dialect: spring", "dialect: quartz");
    }

    @Test
    void unsupportedMacroErrorSuggestsAlternative() {
        assertThat(getParseErrorMessage("@reboot", Dialect.UNIX)).contains("run-on-startup");
        assertThat(getParseErrorMessage("@every 5m", Dialect.AUTO)).contains("fixed-rate");
        assertThat(getParseErrorMessage("@daily", Dialect.QUARTZ)).contains("0 0 0 * * ?");
    }

    static Stream<Arguments> getUnnormalizedExpressions() {
        return Stream.of(
                Arguments.of("  0 0\t\t3  * * ?\r\n", "0 0 3 * * ?"),
                Arguments.of("0　0　3　*　*　？", "0 0 3 * * ?"),
                Arguments.of("０ ０／１５ ３，５、７ ？ ＊ ｍｏｎ＃２", "0 0/15 3,5,7 ? * MON#2"),
                Arguments.of("\uFEFF0\u00A00\u202F1\u200B3 \u200B * * *\u200B", "0 0 13 * * *"),
                Arguments.of("0 1−3 9–11 * jan—Mar mon‑fri", "0 1-3 9-11 * JAN-MAR MON-FRI"),
                Arguments.of("0 0, 30 9 ,17 * * MON , FRI", "0 0,30 9,17 * * MON,FRI"),
                Arguments.of("0 9, 17 * * *", "0 9,17 * * *"),
                Arguments.of("0 0 3 lw * ?", "0 0 3 LW * ?"),
                Arguments.of(" ＠DAILY ", "@daily"));
    }

    @ParameterizedTest
    @MethodSource("getUnnormalizedExpressions")
    void unnormalizedTextParsesAsItsNormalizedForm(String unnormalized, String normalized) {
        assertThat(getNextTimes(CronExpression.parse(unnormalized, Dialect.AUTO), UTC, 0, 50))
                .isEqualTo(getNextTimes(CronExpression.parse(normalized, Dialect.AUTO), UTC, 0, 50));
    }

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(strings = " \t\u200B")
    void emptyTextIsRejected(String text) {
        assertThat(getParseErrorMessage(text, Dialect.AUTO)).contains("empty");
    }

    @Test
    void textIsLimitedTo1000Characters() {
        String longest = "0 6 * * *" + " ".repeat(991);

        assertThat(CronExpression.parse(longest, Dialect.AUTO).getNextTime(0, UTC))
                .isEqualTo(6 * 3_600_000);
        assertThat(getParseErrorMessage(longest + " ", Dialect.AUTO)).contains("1,000");
    }

    @Test
    void invalidItemIsEscapedAndTruncated() {
        assertThat(getParseErrorMessage("0 0 6" + (char) 27 + "[2J * * *", Dialect.AUTO))
                .contains("'6\\u001B[2J'");
        assertThat(getParseErrorMessage("0 0 " + "x".repeat(900) + " * * *", Dialect.AUTO))
                .hasSizeLessThan(150);
    }

    @Test
    void fuzzedTextParsesOrFailsWithPrintableMessage() {
        Random random = new Random(11);
        ZoneId zone = ZoneId.of("America/Chicago");
        int acceptedCount = 0;
        for (int i = 0; i < 30_000; i++) {
            String text = generateFuzzedText(random);
            Dialect dialect = Dialect.valueOf(pickRandom(random, "AUTO", "AUTO", "AUTO", "SPRING", "QUARTZ", "UNIX"));
            long after = random.nextLong() >> random.nextInt(30);
            try {
                assertThat(CronExpression.parse(text, dialect).getNextTime(after, zone))
                        .as("%s", text)
                        .isGreaterThan(after);
                acceptedCount++;
            } catch (InvalidCronException e) {
                assertThat(e.getMessage())
                        .as("%s", text)
                        .contains("; ")
                        .doesNotContainPattern("[\\p{C}\\p{Zl}\\p{Zp}]");
            }
        }
        assertThat(acceptedCount).isGreaterThan(500);
    }

    private static String generateFuzzedText(Random random) {
        StringBuilder text = new StringBuilder(pickRandom(
                random, "* * * * *", "1 2 3 ? 4 5", "1 2 3 L-4W 5 ? 2030/2", "1-5 */2 3,4 5W MAY FRI#2", "@daily"));
        for (int remainingEdits = 1 + random.nextInt(3); remainingEdits > 0; remainingEdits--) {
            int index = random.nextInt(text.length() + 1);
            String replacement = random.nextInt(5) == 0
                    ? String.valueOf((char) random.nextInt(random.nextBoolean() ? 0xA0 : 0x10000))
                    : pickRandom(
                            random, "", " ", ",", "-", "/", "*", "?", "L", "W", "#", "0", "1", "7", "31", "SUN", "DEC");
            text.replace(index, index + random.nextInt(2), replacement);
        }
        return text.toString();
    }

    private static String getParseErrorMessage(String text, Dialect dialect) {
        return assertThatThrownBy(() -> CronExpression.parse(text, dialect))
                .isInstanceOf(InvalidCronException.class)
                .actual()
                .getMessage();
    }
}
