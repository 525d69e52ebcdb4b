package io.github.dynamicscheduler;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Lists the tasks that should exist. A bean of this type is a source under its bean name, and is read on an interval. */
@FunctionalInterface
public interface TaskSource {

    /**
     * Lists all of this source's tasks, up to a million. An invalid one is reported and the rest run. If this throws,
     * nothing changes.
     */
    List<TaskDefinition> load() throws Exception;

    /** How often to read this source, where that differs from the scheduler's {@code sync-interval}. */
    default Optional<Duration> syncInterval() {
        return Optional.empty();
    }
}
