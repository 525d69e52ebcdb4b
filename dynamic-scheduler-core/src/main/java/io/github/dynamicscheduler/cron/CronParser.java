package io.github.dynamicscheduler.cron;

import static io.github.dynamicscheduler.cron.CronScanner.QUARTZ;
import static io.github.dynamicscheduler.cron.CronScanner.SPRING;
import static io.github.dynamicscheduler.cron.CronScanner.UNIX;

import java.util.BitSet;

/** Selects the candidate dialects from an expression's field count, and parses its fields in order. */
final class CronParser {

    private static final String UNIX_FIELDS = "minute hour day-of-month month day-of-week";

    private CronParser() {}

    static CronExpression parse(String rawText, Dialect dialect) {
        String text = CronText.normalize(rawText);
        if (text.charAt(0) == '@') {
            return parse(Macros.expand(text, dialect), Dialect.SPRING);
        }
        int fieldCount = countFields(text);
        CronScanner scanner = new CronScanner(text, getCandidateDialects(text, fieldCount, dialect));
        RangeParser ranges = new RangeParser(scanner);
        long seconds = fieldCount == 5 ? 1L : ranges.parseField(CronField.SECOND);
        TimePattern times =
                new TimePattern(seconds, ranges.parseField(CronField.MINUTE), ranges.parseField(CronField.HOUR));
        boolean repeatsInOverlap = ranges.hasParsedRange();
        return new CronExpression(times, parseDates(scanner, ranges, fieldCount), repeatsInOverlap);
    }

    private static DatePattern parseDates(CronScanner scanner, RangeParser ranges, int fieldCount) {
        scanner.beginField(CronField.DAY_OF_MONTH);
        boolean dayOfMonthStar = scanner.peek(0) == '*';
        boolean anyDayOfMonth = consumeQuestionMark(scanner);
        MonthDays monthDays = anyDayOfMonth ? MonthDays.EVERY_DAY : MonthDaysParser.parse(scanner, ranges);

        long months = ranges.parseField(CronField.MONTH);

        scanner.beginField(CronField.DAY_OF_WEEK);
        boolean weekdayStar = scanner.peek(0) == '*';
        boolean anyWeekday = consumeQuestionMark(scanner);
        if (anyDayOfMonth == anyWeekday && scanner.excludeDialects(QUARTZ)) {
            throw scanner.createFieldError(
                    "conflicts with the day-of-month field, as the Quartz dialect needs ? in exactly one of the two",
                    anyDayOfMonth ? "write * in one of them" : "write ? in the one that does not matter");
        }
        Weekdays weekdays = anyWeekday ? Weekdays.EVERY_DAY : WeekdaysParser.parse(scanner, ranges);

        BitSet years = fieldCount == 7 ? ranges.parseYears() : null;
        boolean eitherDayField = scanner.isCandidate(UNIX) && !dayOfMonthStar && !weekdayStar;
        return new DatePattern(monthDays, weekdays, eitherDayField, months, years);
    }

    private static boolean consumeQuestionMark(CronScanner scanner) {
        boolean consumed = scanner.consumeWholeField('?');
        if (consumed && scanner.excludeDialects(UNIX)) {
            throw scanner.createItemError(
                    "is not part of the five-field Unix dialect",
                    "add the missing field if you meant six (seconds come first), or else write *");
        }
        return consumed;
    }

    private static int countFields(String text) {
        int fieldCount = 1;
        for (int i = text.indexOf(' '); i >= 0; i = text.indexOf(' ', i + 1)) {
            fieldCount++;
        }
        return fieldCount;
    }

    private static int getCandidateDialects(String text, int fieldCount, Dialect dialect) {
        boolean auto = dialect == Dialect.AUTO;
        if (fieldCount == 5 && (auto || dialect == Dialect.UNIX)) {
            return UNIX;
        }
        if (fieldCount == 6 && auto) {
            // Quartz requires a ?. Excluding it here makes error messages describe Spring's rules.
            return text.indexOf('?') < 0 ? SPRING : SPRING | QUARTZ;
        }
        if (fieldCount == 6 && dialect == Dialect.SPRING) {
            return SPRING;
        }
        if ((fieldCount == 7 && auto) || ((fieldCount == 6 || fieldCount == 7) && dialect == Dialect.QUARTZ)) {
            return QUARTZ;
        }
        throw createFieldCountError(fieldCount, dialect);
    }

    private static InvalidCronException createFieldCountError(int fieldCount, Dialect dialect) {
        String expected = switch (dialect) {
            case AUTO -> "5 (" + UNIX_FIELDS + "), 6 (second first) or 7 (second first, year last)";
            case UNIX -> "5 for the Unix dialect (" + UNIX_FIELDS + ")";
            case SPRING -> "6 for the Spring dialect (second " + UNIX_FIELDS + ")";
            case QUARTZ -> "6 or 7 for the Quartz dialect (second " + UNIX_FIELDS + ", then an optional year)";
        };
        return new InvalidCronException("the expression has " + fieldCount + (fieldCount == 1 ? " field" : " fields")
                + "; write " + expected + ", with spaces between fields only"
                + (fieldCount >= 5 && fieldCount <= 7 ? ", or set 'dialect: auto'" : ""));
    }
}
