package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofKey;
import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofNumber;
import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofText;
import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.store.codec.TaskCodec;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.text.Text;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * A task to write to its row. The encoded texts are authoritative; the other columns are derived, for queries.
 *
 * @param rowLocator identifies the locked row, and is empty for an insert
 * @param task the task
 * @param progress the encoded text of the column {@code progress}
 * @param content the other encoded texts, or null if they are unchanged
 */
record TaskRow(
        String rowLocator,
        StoredTask task,
        String progress,
        @Nullable Content content) {

    /** The value of the column {@code state} for a retired task, regardless of its {@code TaskState}. */
    static final String RETIRED = "RETIRED";

    /** The number of leading columns that an update without {@link #content} writes. */
    static final int PROGRESS_COLUMN_COUNT = 7;

    /** The {@code not null} columns among the others. */
    static final List<String> REQUIRED_CONTENT_COLUMNS = List.of("job", "queue", "definition");

    static List<Table.Column<TaskRow>> createColumns(String namespace) {
        return List.of(
                ofKey("id", TaskRow::getId),
                ofKey(
                        "state",
                        row -> row.task.isRetired()
                                ? RETIRED
                                : row.task.getState().name()),
                ofKey(
                        "shelf",
                        row -> row.task.isRetired()
                                ? null
                                : IndexKeys.toStateKey(namespace, row.getJob(), row.task.getState())),
                ofNumber("due_at", row -> toNullIfNever(row.task.getDueTime())),
                ofNumber("unused_since", row -> toNullIfNever(row.task.getUnusedSince())),
                ofNumber("marks", row -> (long) row.task.getFlagBits()),
                ofText("progress", TaskRow::progress),
                ofKey("job", row -> Table.toValidKey(row.getJob())),
                ofKey("queue", row -> IndexKeys.toQueueKey(namespace, row.getJob())),
                ofKey("source", row -> row.task.getSource()),
                ofText("definition", row -> requireNonNull(row.content).definition),
                ofText("origin", row -> requireNonNull(row.content).binding),
                ofText("checkpoint", row -> requireNonNull(row.content).checkpoint));
    }

    static TaskRow ofInsert(StoredTask task) {
        Assert.isTrue(Table.isValidKey(task.getId()), () -> "Invalid task id " + Text.quote(task.getId()));
        return new TaskRow("", task, TaskCodec.encodeProgress(task), Content.of(task));
    }

    static TaskRow ofUpdate(String rowLocator, StoredTask before, StoredTask after) {
        boolean sameContent = Objects.equals(before.definition(), after.definition())
                && Objects.equals(before.binding(), after.binding())
                && Objects.equals(
                        before.executionState().checkpoint(),
                        after.executionState().checkpoint());
        return new TaskRow(rowLocator, after, TaskCodec.encodeProgress(after), sameContent ? null : Content.of(after));
    }

    String getId() {
        return task.getId();
    }

    private String getJob() {
        return task.definition().job();
    }

    private static @Nullable Long toNullIfNever(long time) {
        return time == NEVER ? null : time;
    }

    /** The texts that may be long, and rarely change. */
    record Content(
            String definition,
            @Nullable String binding,
            @Nullable String checkpoint) {

        static Content of(StoredTask task) {
            return new Content(
                    TaskCodec.encodeDefinition(task), TaskCodec.encodeBinding(task), TaskCodec.encodeCheckpoint(task));
        }
    }
}
