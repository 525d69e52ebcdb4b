package io.github.dynamicscheduler.cron;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The dates that an expression matches. Each month is evaluated independently. */
final class DatePattern {

    static final long NONE = Long.MAX_VALUE;

    private static final long ALL_MONTHS = 0x1FFE;

    // The rarest kind of month, a leap February that starts on a given weekday, recurs within 40 years.
    private static final int MAX_SEARCH_YEARS = 40;

    private final MonthDays monthDays;
    private final Weekdays weekdays;
    private final boolean eitherDayField;
    private final long months;
    private final @Nullable BitSet years;
    private final boolean everyDay;

    /** Bit n of {@code months} is month n. Bit 0 of {@code years} is the year field's minimum; null is any year. */
    DatePattern(MonthDays monthDays, Weekdays weekdays, boolean eitherDayField, long months, @Nullable BitSet years) {
        this.monthDays = monthDays;
        this.weekdays = weekdays;
        this.eitherDayField = eitherDayField;
        this.months = months;
        this.years = years;
        this.everyDay = monthDays.isEveryDay() && weekdays.isEveryDay() && months == ALL_MONTHS && years == null;
    }

    /** Returns the first matching day at or after {@code epochDay}, or {@link #NONE}. */
    long findFirstDay(long epochDay) {
        return everyDay ? epochDay : searchMonths(epochDay);
    }

    private long searchMonths(long epochDay) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        int year = date.getYear();
        int month = date.getMonthValue();
        long monthStart = epochDay - date.getDayOfMonth() + 1;
        long remainingDays = -1L << date.getDayOfMonth();
        int lastYear = years == null ? year + MAX_SEARCH_YEARS : CronField.YEAR.min + years.length() - 1;
        for (; year <= lastYear; year++, month = 1) {
            if (years != null) {
                int allowedYear = CronField.YEAR.min + years.nextSetBit(Math.max(0, year - CronField.YEAR.min));
                if (allowedYear != year) {
                    year = allowedYear;
                    month = 1;
                    monthStart = LocalDate.of(year, 1, 1).toEpochDay();
                    remainingDays = -1L;
                }
            }
            boolean leap = Year.isLeap(year);
            for (; month <= 12; month++) {
                int monthLength = Month.of(month).length(leap);
                if ((months & (1L << month)) != 0) {
                    long days = getDayMask(monthStart, monthLength) & remainingDays;
                    if (days != 0) {
                        return monthStart + Long.numberOfTrailingZeros(days) - 1;
                    }
                }
                monthStart += monthLength;
                remainingDays = -1L;
            }
        }
        return NONE;
    }

    private long getDayMask(long monthStart, int monthLength) {
        // Epoch day 0 is a Thursday.
        int firstWeekday = Math.floorMod(monthStart + 4, 7);
        long byDate = monthDays.getDayMask(monthLength, firstWeekday);
        long byWeekday = weekdays.getDayMask(monthLength, firstWeekday);
        return eitherDayField ? byDate | byWeekday : byDate & byWeekday;
    }
}
