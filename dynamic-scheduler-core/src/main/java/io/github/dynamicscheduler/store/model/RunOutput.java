package io.github.dynamicscheduler.store.model;

import io.github.dynamicscheduler.TaskRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The progress and log that a job has reported.
 *
 * @param progress the last progress, if any
 * @param log its lines, which are single and storable, up to 16,000 characters in all
 */
public record RunOutput(TaskRun.@Nullable Progress progress, List<String> log) {}
