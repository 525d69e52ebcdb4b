package io.github.dynamicscheduler.store.memory;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.store.model.TaskFlag;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The tasks that have each flag. Every run sets a flag for a short time, so adding is only an append, and a task that
 * has lost a flag stays on its list until that is read. Not thread-safe.
 */
final class FlagIndex {

    private static final List<TaskFlag> FLAGS = List.of(TaskFlag.values());

    private final Map<TaskFlag, List<TaskEntry>> byFlag = new EnumMap<>(TaskFlag.class);

    FlagIndex() {
        FLAGS.forEach(flag -> byFlag.put(flag, new ArrayList<>()));
    }

    void add(TaskEntry entry) {
        int newBits = entry.task.getFlagBits() & ~entry.indexedFlagBits;
        if (newBits != 0) {
            entry.indexedFlagBits |= newBits;
            for (TaskFlag flag : FLAGS) {
                if ((newBits & flag.getBit()) != 0) {
                    getEntries(flag).add(entry);
                }
            }
        }
    }

    List<TaskEntry> findEntries(TaskFlag flag) {
        removeStaleEntries(flag);
        return getEntries(flag);
    }

    /** Releases removed tasks from lists that are never read. */
    void removeStaleEntries() {
        FLAGS.forEach(this::removeStaleEntries);
    }

    private void removeStaleEntries(TaskFlag flag) {
        getEntries(flag).removeIf(entry -> {
            boolean stale = entry.removed || !entry.task.hasFlag(flag);
            if (stale) {
                entry.indexedFlagBits &= ~flag.getBit();
            }
            return stale;
        });
    }

    private List<TaskEntry> getEntries(TaskFlag flag) {
        return requireNonNull(byFlag.get(flag));
    }
}
