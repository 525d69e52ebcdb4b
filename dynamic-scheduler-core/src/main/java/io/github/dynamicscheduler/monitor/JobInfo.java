package io.github.dynamicscheduler.monitor;

import io.github.dynamicscheduler.WindowJob;
import java.util.List;

/**
 * A registered job.
 *
 * @param name what tasks call it
 * @param window whether it is a {@link WindowJob}
 * @param params the params that it declares, if it does
 */
public record JobInfo(String name, boolean window, List<String> params) {}
