package io.github.dynamicscheduler.engine.sync;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.TaskSourceException;
import io.github.dynamicscheduler.WritableTaskSource;
import io.github.dynamicscheduler.engine.cluster.ApplicationVersion;
import io.github.dynamicscheduler.engine.support.StackTraces;
import io.github.dynamicscheduler.text.Text;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.DigestUtils;
import org.springframework.util.function.ThrowingConsumer;

/** One {@link TaskSource}. Every call into it goes through here, where its failures are wrapped. */
public final class ManagedSource {

    private static final int MAX_TASK_COUNT = 1_000_000;

    private final String name;
    private final TaskSource source;
    private final boolean declared;
    private final Runnable digestListener;
    private volatile String digest = "";
    private volatile boolean conflicting;

    ManagedSource(String name, TaskSource source, boolean declared, Runnable digestListener) {
        this.name = name;
        this.source = source;
        this.declared = declared;
        this.digestListener = digestListener;
    }

    static String computeDigest(Object value) {
        return DigestUtils.md5DigestAsHex(value.toString().getBytes(StandardCharsets.UTF_8));
    }

    public String getName() {
        return name;
    }

    public boolean isWritable() {
        return source instanceof WritableTaskSource;
    }

    public @Nullable TaskDefinition loadTask(String id) {
        return loadTasks().stream()
                .filter(task -> task.id().equals(id))
                .findFirst()
                .orElse(null);
    }

    public void saveTask(TaskDefinition task, Runnable flush) {
        write("save", task.id(), writable -> writable.save(task), flush);
    }

    public void deleteTask(String id, Runnable flush) {
        write("delete", id, writable -> writable.delete(id), flush);
    }

    /** Whether it is part of the application, as YAML is, and so part of the {@link ApplicationVersion}. */
    boolean isDeclared() {
        return declared;
    }

    long getIntervalMillis(long defaultMillis) {
        return Math.max(10, source.syncInterval().map(Duration::toMillis).orElse(defaultMillis));
    }

    /** Returns a hash of what a declared source last listed. */
    String getDigest() {
        return digest;
    }

    /** Whether its last sync listed an id that has another owner. */
    boolean isConflicting() {
        return conflicting;
    }

    void setConflicting(boolean conflicting) {
        this.conflicting = conflicting;
    }

    List<TaskDefinition> loadTasks() {
        List<TaskDefinition> tasks;
        try {
            List<TaskDefinition> loaded = source.load();
            Assert.state(loaded != null, "load() returned null. Return an empty list for no tasks.");
            Assert.state(
                    loaded.size() <= MAX_TASK_COUNT,
                    "It lists more than " + MAX_TASK_COUNT + " tasks. Split it into several sources.");
            tasks = loaded.stream().filter(Objects::nonNull).toList();
        } catch (Throwable ex) {
            throw createException("could not be read", ex);
        }
        if (declared) {
            String current = computeDigest(tasks.stream()
                    .map(task -> task.id() + task.toMap())
                    .sorted()
                    .toList());
            if (!current.equals(digest)) {
                digest = current;
                digestListener.run();
            }
        }
        return tasks;
    }

    /** A source may reject an edit with the library's own exceptions, which reach the caller unwrapped. */
    private void write(String operation, String id, ThrowingConsumer<WritableTaskSource> write, Runnable flush) {
        try {
            write.acceptWithException((WritableTaskSource) source);
            flush.run();
        } catch (InvalidTaskException | TaskConflictException rejection) {
            throw rejection;
        } catch (Exception ex) {
            throw createException("could not " + operation + " " + Text.quote(id), ex);
        }
    }

    private TaskSourceException createException(String failure, Throwable cause) {
        return new TaskSourceException(name, failure + ": " + StackTraces.formatSummary(cause), cause);
    }
}
