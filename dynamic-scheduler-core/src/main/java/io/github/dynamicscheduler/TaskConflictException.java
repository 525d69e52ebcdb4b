package io.github.dynamicscheduler;

import io.github.dynamicscheduler.text.Text;
import java.io.Serial;

/** A change does not fit the task as it stands, and was not made. */
public class TaskConflictException extends RuntimeException {

    @Serial
    private static final long serialVersionUID = 1;

    private final String taskId;

    /**
     * Describes a conflict.
     *
     * @param taskId the task's id
     * @param conflict the rest of a sentence about the task, and the fix
     */
    public TaskConflictException(String taskId, String conflict) {
        super("Task " + Text.quote(taskId) + " " + conflict);
        this.taskId = taskId;
    }

    /** The task's id. */
    public String taskId() {
        return taskId;
    }
}
