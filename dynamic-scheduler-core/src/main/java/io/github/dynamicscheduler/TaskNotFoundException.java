package io.github.dynamicscheduler;

import io.github.dynamicscheduler.text.Text;
import java.io.Serial;

/** No task has the id that a caller gave. */
public class TaskNotFoundException extends RuntimeException {

    @Serial
    private static final long serialVersionUID = 1;

    private final String taskId;

    /** Names the id that was not found. */
    public TaskNotFoundException(String taskId) {
        super("There is no task " + Text.quote(taskId) + ". Check the id and its letter case, or add the task first.");
        this.taskId = taskId;
    }

    /** The id that was not found. */
    public String taskId() {
        return taskId;
    }
}
