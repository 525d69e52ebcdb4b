package io.github.dynamicscheduler.monitor;

import io.github.dynamicscheduler.TaskRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of runs, newest first.
 *
 * @param runs the runs
 * @param next what to ask for the following page with, or null on the last
 */
public record RunPage(List<TaskRun> runs, @Nullable String next) {}
