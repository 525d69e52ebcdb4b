package io.github.dynamicscheduler.cron;

import static io.github.dynamicscheduler.cron.CronScanner.QUARTZ;
import static io.github.dynamicscheduler.cron.CronScanner.SPRING;
import static io.github.dynamicscheduler.cron.CronScanner.UNIX;

/**
 * Parses the day-of-week field in one dialect's numbering. While an item is parsed, Monday is 1 and Sunday is 0 or 7 in
 * every dialect; that choice determines which days a range or step that starts on Sunday covers.
 */
final class WeekdaysParser {

    private final CronScanner scanner;
    private final RangeParser ranges;
    private final int dialect;
    private long nth;
    private long last;
    private int itemCount;
    private int nthItemCount;
    private boolean hasLastItem;

    private WeekdaysParser(CronScanner scanner, RangeParser ranges, int dialect) {
        this.scanner = scanner;
        this.ranges = ranges;
        this.dialect = dialect;
    }

    /** Parses the field in each candidate dialect, and rejects it if the results differ. */
    static Weekdays parse(CronScanner scanner, RangeParser ranges) {
        if (scanner.consumeWholeField('*')) {
            return Weekdays.EVERY_DAY;
        }
        if (!scanner.isCandidate(QUARTZ)) {
            return new WeekdaysParser(scanner, ranges, scanner.isCandidate(UNIX) ? UNIX : SPRING).parseItems();
        }
        int start = scanner.getPosition();
        Weekdays quartz = new WeekdaysParser(scanner, ranges, QUARTZ).parseItems();
        if (!scanner.isCandidate(SPRING)) {
            return quartz;
        }
        scanner.beginField(CronField.DAY_OF_WEEK, start);
        Weekdays spring = new WeekdaysParser(scanner, ranges, SPRING).parseItems();
        boolean differ = spring.nth() != quartz.nth() || spring.last() != quartz.last();
        if (differ && scanner.isCandidate(SPRING) && scanner.isCandidate(QUARTZ)) {
            throw scanner.createFieldError(
                    "is ambiguous: it means " + WeekdaysFormatter.formatAsWords(spring) + " in the Spring dialect but "
                            + WeekdaysFormatter.formatAsWords(quartz) + " in the Quartz dialect",
                    "write day names (" + WeekdaysFormatter.formatAsField(spring) + " or "
                            + WeekdaysFormatter.formatAsField(quartz)
                            + "), or set 'dialect: spring' or 'dialect: quartz'");
        }
        return scanner.isCandidate(SPRING) ? spring : quartz;
    }

    private Weekdays parseItems() {
        do {
            parseItem();
            itemCount++;
        } while (scanner.advanceToNextItem());
        if (((hasLastItem && itemCount > 1) || nthItemCount > 1) && scanner.excludeDialects(QUARTZ)) {
            throw scanner.createFieldError(
                    "lists L with other days or has two # items, which the Quartz dialect does not allow",
                    "use day names in the Spring dialect, or one task for each item");
        }
        return new Weekdays(nth, last);
    }

    private void parseItem() {
        if (ranges.isAtWildcard()) {
            addEveryWeek(dialect == SPRING ? ranges.parseWildcard(1, 7) : ranges.parseWildcard(0, 6));
        } else if (scanner.consume('L')) {
            if (scanner.excludeDialects(SPRING | UNIX)) {
                throw scanner.createItemError(
                        "needs a day before the L outside the Quartz dialect",
                        "write SAT for every Saturday, or FRIL (six fields) for the month's last Friday");
            }
            hasLastItem = true;
            addEveryWeek(1L << Weekdays.SATURDAY);
        } else {
            parseItemFrom(parseDay(dialect == SPRING));
        }
    }

    private void parseItemFrom(int day) {
        if (scanner.consumeSpecial('L')) {
            hasLastItem = true;
            last |= 1L << (day % 7);
        } else if (scanner.consumeSpecial('#')) {
            int weekNumber = scanner.consumeNumber();
            if (weekNumber < 1 || weekNumber > 5) {
                throw scanner.createItemError("names no week of any month", "use #1 to #5, or L for the last");
            }
            nthItemCount++;
            nth |= 1L << (7 * (weekNumber - 1) + day % 7);
        } else if (scanner.consume('-')) {
            addEveryWeek(parseRangeFrom(day));
        } else if (scanner.peek(0) == '/') {
            addEveryWeek(ranges.parseSteppedRange(day, dialect == QUARTZ ? Weekdays.SATURDAY : 7));
        } else {
            addEveryWeek(1L << day);
        }
    }

    private long parseRangeFrom(int day) {
        int end = parseDay(dialect == SPRING || (dialect == UNIX && day > 0));
        // Spring starts a range on Sunday as 0, unless it also ends on Sunday as 7.
        int first = dialect == SPRING && end != 7 ? day % 7 : day;
        if (end < first && dialect != QUARTZ && scanner.excludeDialects(dialect)) {
            throw ranges.createReversedRangeError("FRI-SAT,SUN-MON");
        }
        return ranges.parseSteppedRange(first, end);
    }

    private int parseDay(boolean sundayByNameIsSeven) {
        boolean named = scanner.peek(0) > '9';
        int value = ranges.parseValue();
        if (named) {
            return value == Weekdays.SUNDAY && sundayByNameIsSeven ? 7 : value;
        }
        if (dialect != QUARTZ) {
            return value;
        }
        if (value == 0 && scanner.excludeDialects(QUARTZ)) {
            throw scanner.createItemError(
                    "has a day 0, but the Quartz dialect counts from 1 (Sunday) to 7", "write SUN for Sunday");
        }
        return Math.max(0, value - 1);
    }

    private void addEveryWeek(long days) {
        nth |= ((days | (days >>> 7)) & Weekdays.WEEK_MASK) * Weekdays.EVERY_WEEK;
    }
}
