package io.github.dynamicscheduler.cron;

/** The times of day that an expression matches. Bit n of a mask is the value n, and no mask is empty. */
record TimePattern(long seconds, long minutes, long hours) {

    static final int NONE = -1;

    /** Returns the earliest matching second of the day. */
    int getFirstSecond() {
        return toSecondOfDay(getLowestBit(hours), getLowestBit(minutes), getLowestBit(seconds));
    }

    /** Returns the first matching second at or after {@code secondOfDay}, or {@link #NONE}. */
    int findFirstSecond(int secondOfDay) {
        int hour = secondOfDay / 3600;
        if (isBitSet(hours, hour)) {
            int minute = secondOfDay / 60 % 60;
            long remainingSeconds = seconds & (-1L << (secondOfDay % 60));
            if (isBitSet(minutes, minute) && remainingSeconds != 0) {
                return toSecondOfDay(hour, minute, getLowestBit(remainingSeconds));
            }
            long laterMinutes = minutes & (-2L << minute);
            if (laterMinutes != 0) {
                return toSecondOfDay(hour, getLowestBit(laterMinutes), getLowestBit(seconds));
            }
        }
        long laterHours = hours & (-2L << hour);
        return laterHours == 0
                ? NONE
                : toSecondOfDay(getLowestBit(laterHours), getLowestBit(minutes), getLowestBit(seconds));
    }

    private static boolean isBitSet(long mask, int value) {
        return (mask & (1L << value)) != 0;
    }

    private static int getLowestBit(long mask) {
        return Long.numberOfTrailingZeros(mask);
    }

    private static int toSecondOfDay(int hour, int minute, int second) {
        return hour * 3600 + minute * 60 + second;
    }
}
