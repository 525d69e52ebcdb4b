package io.github.dynamicscheduler.cron;

import java.util.Locale;

/** The named schedules that start with {@code @}. */
final class Macros {

    private Macros() {}

    /** Returns the equivalent expression in the Spring dialect. */
    static String expand(String text, Dialect dialect) {
        String fields = switch (text.toLowerCase(Locale.ROOT)) {
            case "@yearly", "@annually" -> "0 0 0 1 1 ?";
            case "@monthly" -> "0 0 0 1 * ?";
            case "@weekly" -> "0 0 0 ? * SUN";
            case "@daily", "@midnight" -> "0 0 0 * * ?";
            case "@hourly" -> "0 0 * * * ?";
            case "@reboot" -> throw createError(text, "is not a time; use run-on-startup");
            default ->
                throw createError(
                        text,
                        "is unknown; use @yearly, @monthly, @weekly, @daily or @hourly on its own,"
                                + " or fixed-rate for an interval");
        };
        if (dialect == Dialect.QUARTZ) {
            throw createError(text, "is not part of the Quartz dialect; write '" + fields + "'");
        }
        return fields;
    }

    private static InvalidCronException createError(String text, String problemAndFix) {
        return new InvalidCronException("macro " + CronText.quote(text, 0, text.length()) + " " + problemAndFix);
    }
}
