package io.github.dynamicscheduler.cron;

/**
 * Thrown for an invalid cron expression. The message names the field, the invalid item and the fix. It omits the full
 * expression and contains no control characters, so it is safe to log.
 */
public final class InvalidCronException extends IllegalArgumentException {

    private static final long serialVersionUID = 1L;

    InvalidCronException(String message) {
        super(message);
    }
}
