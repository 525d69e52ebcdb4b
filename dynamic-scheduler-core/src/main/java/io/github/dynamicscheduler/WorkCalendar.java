package io.github.dynamicscheduler;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Set;
import org.springframework.util.Assert;

/** The days on which the tasks that name a calendar may run. A task's zone decides which day a time falls on. */
@FunctionalInterface
public interface WorkCalendar {

    /**
     * A calendar of weekdays with exceptions.
     *
     * @param weekdays the days of an ordinary week
     * @param holidays days off, whatever their weekday
     * @param extraWorkdays working days, whatever their weekday
     * @throws IllegalArgumentException if a date is in both lists
     */
    static WorkCalendar of(
            Collection<DayOfWeek> weekdays, Collection<LocalDate> holidays, Collection<LocalDate> extraWorkdays) {
        Set<DayOfWeek> week = Set.copyOf(weekdays);
        Set<LocalDate> off = Set.copyOf(holidays);
        Set<LocalDate> on = Set.copyOf(extraWorkdays);
        on.forEach(day -> Assert.isTrue(
                !off.contains(day), () -> day + " is both a holiday and an extra workday. Keep it in one list."));
        return day -> on.contains(day) || (week.contains(day.getDayOfWeek()) && !off.contains(day));
    }

    /**
     * Whether tasks run on this day. Called while tasks are locked, so it must answer from memory. If it throws, the
     * time is recorded as missed.
     */
    boolean isWorkday(LocalDate day);
}
