package io.github.dynamicscheduler;

import io.github.dynamicscheduler.text.Text;
import java.io.Serial;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** A task's definition cannot be used. The message names the task, the key, the value and the fix. */
public class InvalidTaskException extends RuntimeException {

    @Serial
    private static final long serialVersionUID = 1;

    private final String taskId;
    private final String key;
    private final String problem;

    /**
     * Describes an invalid value.
     *
     * @param taskId the task's id, or empty text for a schedule on its own
     * @param key the key at fault, such as {@code cron}
     * @param value its value, or null to leave that out of the message
     * @param problem what is wrong and how to fix it
     */
    public InvalidTaskException(String taskId, String key, @Nullable Object value, String problem) {
        this(
                "invalid " + Text.toSingleLine(key) + (value == null ? "" : " " + Text.quote(value)),
                problem,
                key,
                taskId,
                null);
    }

    private InvalidTaskException(String summary, String problem, String key, String taskId, @Nullable Throwable cause) {
        super(
                (taskId.isEmpty()
                                ? StringUtils.capitalize(summary)
                                : "Task " + Text.quote(taskId) + " has an " + summary)
                        + ": " + problem,
                cause);
        this.taskId = taskId;
        this.key = key;
        this.problem = problem;
    }

    /** An unknown key may be a misplaced secret, so its value is omitted from the message. */
    static InvalidTaskException forUnknownKey(String taskId, String key, String problem) {
        return new InvalidTaskException("unknown key " + Text.quote(key), problem, key, taskId, null);
    }

    /** The task's id. */
    public String taskId() {
        return taskId;
    }

    /** The key at fault. */
    public String key() {
        return key;
    }

    /** What is wrong and how to fix it. */
    public String problem() {
        return problem;
    }
}
