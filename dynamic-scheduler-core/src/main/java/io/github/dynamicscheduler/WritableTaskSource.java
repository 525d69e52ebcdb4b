package io.github.dynamicscheduler;

/**
 * A source that takes the edits made through the {@link TaskRegistry}, on the caller's thread and in the caller's
 * transaction. An edit that {@link #load()} does not return afterwards is undone and rejected.
 */
public interface WritableTaskSource extends TaskSource {

    /** Creates or replaces a task. A pause arrives as {@link TaskDefinition#enabled()}. */
    void save(TaskDefinition definition) throws Exception;

    /** Deletes a task. */
    void delete(String id) throws Exception;
}
