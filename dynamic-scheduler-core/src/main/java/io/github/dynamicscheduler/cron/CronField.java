package io.github.dynamicscheduler.cron;

/** The fields of an expression, with their values and names. */
enum CronField {
    SECOND("second", 0, 59, ""),
    MINUTE("minute", 0, 59, ""),
    HOUR("hour", 0, 23, ""),
    DAY_OF_MONTH("day-of-month", 1, 31, ""),
    MONTH("month", 1, 12, "JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC"),
    DAY_OF_WEEK("day-of-week", 0, 7, "SUNMONTUEWEDTHUFRISAT"),
    YEAR("year", 1970, 2199, "");

    static final int NAME_LENGTH = 3;

    final String label;
    final int min;
    final int max;
    private final String names;

    CronField(String label, int min, int max, String names) {
        this.label = label;
        this.min = min;
        this.max = max;
        this.names = names;
    }

    /** The number of distinct values. */
    int getValueCount() {
        return this == DAY_OF_WEEK ? 7 : max - min + 1;
    }

    /** The index of an upper-case name among this field's names, or -1. */
    int indexOfName(char a, char b, char c) {
        for (int i = 0; i < names.length(); i += NAME_LENGTH) {
            if (names.charAt(i) == a && names.charAt(i + 1) == b && names.charAt(i + 2) == c) {
                return i / NAME_LENGTH;
            }
        }
        return -1;
    }

    String getNameAt(int index) {
        return names.substring(index * NAME_LENGTH, (index + 1) * NAME_LENGTH);
    }

    /** Describes the valid values for an error message. */
    String describeAllowedValues() {
        return switch (this) {
            case MONTH -> "1-12 or JAN-DEC";
            case DAY_OF_WEEK -> "SUN-SAT or 0-7 (1-7 in the Quartz dialect)";
            default -> min + "-" + max;
        };
    }
}
