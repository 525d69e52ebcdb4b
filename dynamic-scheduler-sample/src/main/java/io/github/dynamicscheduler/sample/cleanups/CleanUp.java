package io.github.dynamicscheduler.sample.cleanups;

import java.time.LocalDate;

/** Each bean of this type is scheduled as a clean-up task. */
public interface CleanUp {

    /** Cleans up the dates between {@code from} (inclusive) and {@code until} (exclusive). */
    void cleanDateRange(LocalDate from, LocalDate until);
}
