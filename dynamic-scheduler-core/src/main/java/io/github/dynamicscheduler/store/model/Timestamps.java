package io.github.dynamicscheduler.store.model;

import java.time.Instant;
import java.util.Optional;

/** The special values of a time, which is otherwise epoch milliseconds on the store's clock. */
public final class Timestamps {

    /** The time of an event that will not happen. It is after every real time. */
    public static final long NEVER = Long.MAX_VALUE;

    /** The time of an event that has not happened. It is before every real time. */
    public static final long UNSET = Long.MIN_VALUE;

    /** A due or wake-up time that has passed on any clock. It is never stored. */
    public static final long IMMEDIATELY = UNSET + 1;

    private Timestamps() {}

    /** Returns the instant, or nothing for a special value. */
    public static Optional<Instant> toInstant(long time) {
        return time <= IMMEDIATELY || time == NEVER ? Optional.empty() : Optional.of(Instant.ofEpochMilli(time));
    }
}
