package io.github.dynamicscheduler.boot.view;

import io.github.dynamicscheduler.text.Text;
import java.io.Serial;

/** Thrown for an invalid request value. The message names its key and the fix. */
public final class InvalidInputException extends RuntimeException {

    @Serial
    private static final long serialVersionUID = 1;

    private final String key;

    /** Creates an exception with the message "Invalid {@code key}: {@code fix}". */
    public InvalidInputException(String key, String fix) {
        super("Invalid " + Text.toSingleLine(key) + ": " + fix);
        this.key = Text.toSingleLine(key);
    }

    /** Returns the key of the invalid value. */
    public String getKey() {
        return key;
    }
}
