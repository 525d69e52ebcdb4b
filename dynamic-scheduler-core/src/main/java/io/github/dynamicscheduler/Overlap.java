package io.github.dynamicscheduler;

/** What happens to a run that falls due while another of its task is in progress. */
public enum Overlap {
    /** It is recorded as skipped. */
    SKIP,
    /** It waits. Only one does; further ones are skipped. */
    QUEUE,
    /** It cancels the other and starts when that has ended. */
    REPLACE,
    /** It runs alongside, up to 100 at once. */
    ALLOW
}
