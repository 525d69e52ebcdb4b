package io.github.dynamicscheduler;

import io.github.dynamicscheduler.text.Text;

/**
 * A key or value that could not be parsed. A definition carries its errors instead of throwing, so that one invalid row
 * cannot fail a source's whole list.
 */
record ValidationError(String key, String value, String problem) {

    static final String UNKNOWN_KEY = "tasks have no such key. ";

    ValidationError {
        key = Text.toSingleLine(key);
        value = Text.toStorable(value, 200);
    }

    boolean appliesTo(TaskKey other) {
        TaskKey taskKey = TaskKey.findByName(key);
        return taskKey == other || (taskKey != null && taskKey.isSchedule() && other.isSchedule());
    }

    /** Params may be secret, so the message shows only the values of task keys. */
    InvalidTaskException toException(String taskId) {
        return problem.startsWith(UNKNOWN_KEY)
                ? InvalidTaskException.forUnknownKey(taskId, key, problem)
                : new InvalidTaskException(taskId, key, TaskKey.findByName(key) != null ? value : null, problem);
    }
}
