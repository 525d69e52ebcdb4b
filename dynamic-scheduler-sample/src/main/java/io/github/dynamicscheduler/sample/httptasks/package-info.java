/**
 * Tasks created over HTTP in four modes, with a history of every run. A legacy table of such tasks is read by
 * the query {@code sources.old-tasks} in {@code application.yml}.
 */
@NullMarked
package io.github.dynamicscheduler.sample.httptasks;

import org.jspecify.annotations.NullMarked;
