package io.github.dynamicscheduler.boot.config.binding;

import io.github.dynamicscheduler.WorkCalendar;
import io.github.dynamicscheduler.boot.diagnostics.InvalidConfigurationException;
import io.github.dynamicscheduler.text.Text;
import io.github.dynamicscheduler.text.Times;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** Parses a {@link WorkCalendar} from its properties. */
public final class CalendarParser {

    private static final Pattern RANGE = Pattern.compile("\\s*(?:[-–—~至到]|\\.\\.|\\bto\\b)\\s*");
    private static final Pattern CHINESE_DAY = Pattern.compile("(?:周|星期)([一二三四五六日天])");

    private CalendarParser() {}

    /** Parses the properties of one calendar. */
    public static WorkCalendar parse(PropertyGroup calendar) {
        // Boot loads both an empty list (no weekdays) and a key without a value (the default) as empty text.
        if (calendar.values().containsKey("weekdays")
                && calendar.get("weekdays").isEmpty()) {
            throw InvalidConfigurationException.forProperty(
                    calendar.getName("weekdays"),
                    "is empty.",
                    "Name the days, as in MON-FRI, or write none if only the extra-workdays count.");
        }
        Set<DayOfWeek> weekdays = calendar.get("weekdays", CalendarParser::parseWeekdays)
                .orElse(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY));
        List<LocalDate> holidays =
                calendar.get("holidays", CalendarParser::parseDates).orElse(List.of());
        return calendar.get("extra-workdays", text -> WorkCalendar.of(weekdays, holidays, parseDates(text)))
                .orElseGet(() -> WorkCalendar.of(weekdays, holidays, List.of()));
    }

    private static Set<DayOfWeek> parseWeekdays(String text) {
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        if (Text.toRelaxedKey(text).equals("none")) {
            return days;
        }
        String ranges = RANGE.matcher(Text.normalizeWidth(text).toLowerCase(Locale.ROOT))
                .replaceAll("-");
        for (String range : PropertyGroup.splitList(ranges.replace(' ', ','))) {
            String[] bounds = range.split("-", 2);
            DayOfWeek last = parseWeekday(bounds[bounds.length - 1]);
            for (DayOfWeek day = parseWeekday(bounds[0]); day != last; day = day.plus(1)) {
                days.add(day);
            }
            days.add(last);
        }
        return days;
    }

    private static DayOfWeek parseWeekday(String dayName) {
        Matcher chinese = CHINESE_DAY.matcher(dayName);
        if (chinese.matches()) {
            return DayOfWeek.of("一二三四五六日".indexOf(chinese.group(1).replace('天', '日')) + 1);
        }
        return Stream.of(DayOfWeek.values())
                .filter(day -> dayName.length() > 1 && StringUtils.startsWithIgnoreCase(day.name(), dayName))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(Text.quote(dayName) + " is not a weekday's name."
                        + " Use names such as MON-FRI, since weekday numbers are ambiguous."));
    }

    private static List<LocalDate> parseDates(String text) {
        return PropertyGroup.splitList(text).stream()
                .map(CalendarParser::parseDate)
                .toList();
    }

    private static LocalDate parseDate(String text) {
        try {
            Temporal time = Times.parse(text, LocalTime.MIN);
            Assert.isInstanceOf(LocalDateTime.class, time);
            return LocalDate.from(time);
        } catch (IllegalArgumentException ex) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not a date with the year first. Write it as 2027-10-01.", ex);
        }
    }
}
