package io.github.dynamicscheduler.cron;

import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Formats a day-of-week field for an error message. */
final class WeekdaysFormatter {

    private static final List<String> ORDINALS = List.of("first", "second", "third", "fourth", "fifth");

    private WeekdaysFormatter() {}

    /** Returns text such as "Monday to Friday" or "the third Tuesday". */
    static String formatAsWords(Weekdays weekdays) {
        return weekdays.isEveryDay() ? "every day" : String.join(", ", formatItems(weekdays, true));
    }

    /** Returns text such as {@code MON-FRI} or {@code TUE#3}, which Spring and Quartz interpret identically. */
    static String formatAsField(Weekdays weekdays) {
        return String.join(",", formatItems(weekdays, false));
    }

    private static List<String> formatItems(Weekdays weekdays, boolean asWords) {
        List<String> items = new ArrayList<>();
        // Sunday is first or last in the week, whichever makes it part of a contiguous range.
        int weekStart = matchesEveryWeek(weekdays, 1) && !matchesEveryWeek(weekdays, Weekdays.SATURDAY) ? 0 : 1;
        int day = weekStart;
        while (day < weekStart + 7) {
            int end = day;
            if (matchesEveryWeek(weekdays, day)) {
                while (end + 1 < weekStart + 7 && matchesEveryWeek(weekdays, end + 1)) {
                    end++;
                }
                items.add(formatDay(day, asWords)
                        + (end == day ? "" : (asWords ? " to " : "-") + formatDay(end, asWords)));
            } else {
                addNthAndLastDays(items, weekdays, day % 7, asWords);
            }
            day = end + 1;
        }
        return items;
    }

    private static void addNthAndLastDays(List<String> items, Weekdays weekdays, int day, boolean asWords) {
        String name = formatDay(day, asWords);
        for (int week = 0; week < ORDINALS.size(); week++) {
            if ((weekdays.nth() & (1L << (7 * week + day))) != 0) {
                items.add(asWords ? "the " + ORDINALS.get(week) + " " + name : name + "#" + (week + 1));
            }
        }
        if ((weekdays.last() & (1L << day)) != 0) {
            items.add(asWords ? "the last " + name : name + "L");
        }
    }

    private static boolean matchesEveryWeek(Weekdays weekdays, int day) {
        return ((weekdays.nth() >>> (day % 7)) & Weekdays.EVERY_WEEK) == Weekdays.EVERY_WEEK;
    }

    private static String formatDay(int day, boolean asWords) {
        if (!asWords) {
            return CronField.DAY_OF_WEEK.getNameAt(day % 7);
        }
        String name = DayOfWeek.SUNDAY.plus(day).name();
        return name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT);
    }
}
