package io.github.dynamicscheduler.monitor;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The status of a source's syncs, on whichever node.
 *
 * @param name the source's name
 * @param writable whether edits are written to it
 * @param lastSync when it was last read and synced, if ever
 * @param tasks how many tasks it listed then
 * @param failure why its last read failed, if it did. The text comes from the source's exception.
 * @param problems what is wrong with entries that became no task: an invalid id, or one that is taken
 */
public record SourceStatus(
        String name,
        boolean writable,
        @Nullable Instant lastSync,
        int tasks,
        @Nullable String failure,
        List<String> problems) {}
