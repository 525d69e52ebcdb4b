package io.github.dynamicscheduler.store.model;

import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The status of a source's syncs. A time is {@link Timestamps#UNSET} until its event happens.
 *
 * @param name the source's name, up to 200 characters
 * @param attemptedAt when a node last began to read it
 * @param readAt when the last read that was synced began
 * @param taskCount how many tasks that read listed
 * @param failure why the last read failed, if it did, up to 1,000 characters
 * @param problems up to 100 messages about what it lists that no task carries, such as a row with no id
 */
public record SourceRecord(
        String name,
        long attemptedAt,
        long readAt,
        int taskCount,
        @Nullable String failure,
        List<String> problems) {

    public static SourceRecord createEmpty(String name) {
        return new SourceRecord(name, UNSET, UNSET, 0, null, List.of());
    }
}
