package io.github.dynamicscheduler.cron;

/**
 * The day-of-month field. In {@code fromStart} and {@code nearest} ({@code W}) bit n is day n. In the two masks that
 * count from the month's end, {@code L-n} is bit 31 - n, so that one shift aligns them to a month.
 */
record MonthDays(long fromStart, long fromEnd, long nearest, long nearestFromEnd) {

    static final MonthDays EVERY_DAY = new MonthDays(createMaskUpTo(31), 0, 0, 0);

    /** Returns a mask of days 1 to {@code monthLength}. */
    static long createMaskUpTo(int monthLength) {
        return (2L << monthLength) - 2;
    }

    boolean isEveryDay() {
        return fromStart == createMaskUpTo(31);
    }

    /** Returns the matching days of a month that starts on {@code firstWeekday} (Sunday is 0). Bit n is day n. */
    long getDayMask(int monthLength, int firstWeekday) {
        long days = (fromStart | (fromEnd >>> (31 - monthLength))) & createMaskUpTo(monthLength);
        long targets = (nearest | (nearestFromEnd >>> (31 - monthLength))) & createMaskUpTo(monthLength);
        for (; targets != 0; targets &= targets - 1) {
            days |= 1L << findNearestWeekday(Long.numberOfTrailingZeros(targets), monthLength, firstWeekday);
        }
        return days;
    }

    private static int findNearestWeekday(int day, int monthLength, int firstWeekday) {
        return switch ((firstWeekday + day - 1) % 7) {
            case Weekdays.SATURDAY -> day == 1 ? day + 2 : day - 1;
            case Weekdays.SUNDAY -> day == monthLength ? day - 2 : day + 1;
            default -> day;
        };
    }
}
