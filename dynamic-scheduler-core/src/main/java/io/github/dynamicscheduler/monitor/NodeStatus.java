package io.github.dynamicscheduler.monitor;

import io.github.dynamicscheduler.TaskRun;
import java.time.Instant;

/**
 * A running instance.
 *
 * @param id its name, as {@link TaskRun#node()} gives it
 * @param startedAt when it started
 * @param version a hash of its jobs, sources and declared tasks
 * @param self whether it is this one
 */
public record NodeStatus(String id, Instant startedAt, String version, boolean self) {}
