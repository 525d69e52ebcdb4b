package io.github.dynamicscheduler.rules;

import io.github.dynamicscheduler.store.model.RunRecord;
import org.jspecify.annotations.Nullable;

/**
 * The result of a run that started.
 *
 * @param record its entry in the history
 * @param rerunAt when it may run again if a crash or shutdown aborted it, otherwise {@code NEVER}
 * @param checkpoint a checkpoint that has not been stored yet
 */
public record RunCompletion(
        RunRecord record, long rerunAt, @Nullable String checkpoint) {}
