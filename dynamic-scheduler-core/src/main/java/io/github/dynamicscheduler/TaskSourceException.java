package io.github.dynamicscheduler;

import io.github.dynamicscheduler.text.Text;
import java.io.Serial;
import org.jspecify.annotations.Nullable;

/** A {@link TaskSource} threw while a caller waited for it, or does not exist. Its tasks are unchanged. */
public class TaskSourceException extends RuntimeException {

    @Serial
    private static final long serialVersionUID = 1;

    private final String source;

    /**
     * Describes a failure.
     *
     * @param source the source's name
     * @param failure the rest of a sentence about the source
     * @param cause what the source threw, or null if there is no such source
     */
    public TaskSourceException(String source, String failure, @Nullable Throwable cause) {
        super("Task source " + Text.quote(source) + " " + failure, cause);
        this.source = source;
    }

    /** The source's name. */
    public String source() {
        return source;
    }
}
