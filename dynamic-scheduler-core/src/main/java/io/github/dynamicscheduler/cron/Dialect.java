package io.github.dynamicscheduler.cron;

/** The rules by which an expression is parsed. */
public enum Dialect {
    /** Five fields are Unix and seven are Quartz. Six are Spring or Quartz, and are rejected if the two differ. */
    AUTO,
    /** Six fields. Monday is 1, and a day must match both day fields. */
    SPRING,
    /** Six fields and an optional year. Sunday is 1, and exactly one day field is {@code ?}. */
    QUARTZ,
    /** Five fields. Monday is 1, and a day must match either day field, or both if one starts with {@code *}. */
    UNIX
}
