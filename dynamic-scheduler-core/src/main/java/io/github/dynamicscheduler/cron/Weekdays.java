package io.github.dynamicscheduler.cron;

/**
 * The day-of-week field, in dialect-neutral numbering: Sunday is 0. Bit {@code 7 * (n - 1) + day} of {@code nth} is
 * the month's nth such day, so a plain weekday has five bits. Bit {@code day} of {@code last} is the month's last one.
 */
record Weekdays(long nth, long last) {

    static final int SUNDAY = 0;
    static final int SATURDAY = 6;
    static final long WEEK_MASK = 0x7F;

    /** Multiplying a week's mask by this copies it into all five weeks. */
    static final long EVERY_WEEK = 1L | (1L << 7) | (1L << 14) | (1L << 21) | (1L << 28);

    static final Weekdays EVERY_DAY = new Weekdays(WEEK_MASK * EVERY_WEEK, 0);

    boolean isEveryDay() {
        return nth == WEEK_MASK * EVERY_WEEK;
    }

    /** Returns the matching days of a month that starts on {@code firstWeekday}. Bit n is day n. */
    long getDayMask(int monthLength, int firstWeekday) {
        long lastSevenDays = WEEK_MASK << (monthLength - 7);
        long days = rotateWeeks(nth, firstWeekday) | (rotateWeeks(last * EVERY_WEEK, firstWeekday) & lastSevenDays);
        return (days << 1) & MonthDays.createMaskUpTo(monthLength);
    }

    /** Rotates each of the five 7-bit weeks so that it begins on {@code firstWeekday}. */
    private static long rotateWeeks(long weeks, int firstWeekday) {
        long head = (WEEK_MASK >>> firstWeekday) * EVERY_WEEK;
        long tail = (WEEK_MASK * EVERY_WEEK) & ~head;
        return ((weeks >>> firstWeekday) & head) | ((weeks << (7 - firstWeekday)) & tail);
    }
}
