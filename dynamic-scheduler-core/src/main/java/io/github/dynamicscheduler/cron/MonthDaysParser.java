package io.github.dynamicscheduler.cron;

import static io.github.dynamicscheduler.cron.CronScanner.SPRING;

/** Parses the day-of-month field, with its {@code L} and {@code W} items. */
final class MonthDaysParser {

    private MonthDaysParser() {}

    static MonthDays parse(CronScanner scanner, RangeParser ranges) {
        if (scanner.consumeWholeField('*')) {
            return MonthDays.EVERY_DAY;
        }
        long fromStart = 0;
        long fromEnd = 0;
        long nearest = 0;
        long nearestFromEnd = 0;
        do {
            if (ranges.isAtWildcard()) {
                fromStart |= ranges.parseWildcard(1, 31);
            } else if (scanner.consumeSpecial('L')) {
                int offset = parseOffset(scanner);
                if (!scanner.consumeSpecial('W')) {
                    fromEnd |= 1L << (31 - offset);
                } else if (offset > 0 && scanner.excludeDialects(SPRING)) {
                    throw scanner.createItemError(
                            "is valid only in the Quartz dialect", "use that, with ? as the day of the week");
                } else {
                    nearestFromEnd |= 1L << (31 - offset);
                }
            } else {
                int day = ranges.parseValue();
                if (scanner.consumeSpecial('W')) {
                    nearest |= 1L << day;
                } else {
                    fromStart |= ranges.parseRangeFrom(day);
                }
            }
        } while (scanner.advanceToNextItem());
        return new MonthDays(fromStart, fromEnd, nearest, nearestFromEnd);
    }

    private static int parseOffset(CronScanner scanner) {
        int offset = scanner.consume('-') ? scanner.consumeNumber() : 0;
        if (offset < 0 || offset > 30) {
            throw scanner.createItemError("names no day of any month", "use L, or L-1 to L-30");
        }
        return offset;
    }
}
