package io.github.dynamicscheduler;

/** What happens to a run whose node died, or that a shutdown interrupted. */
public enum OnCrash {
    /** It runs again, up to three times. */
    RERUN,
    /** It is only recorded. */
    SKIP
}
