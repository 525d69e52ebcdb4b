package io.github.dynamicscheduler.store.jdbc.dialect;

/** The categories of SQL error that the store handles differently. */
public enum SqlErrorKind {
    /** A deadlock, a serialization failure or a lock timeout. */
    CONFLICT,
    MISSING_TABLE,
    MISSING_COLUMN,
    PERMISSION_DENIED,
    OTHER
}
