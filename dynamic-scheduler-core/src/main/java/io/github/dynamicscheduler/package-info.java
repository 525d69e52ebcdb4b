/**
 * The types that applications program against. A job is code with a name, a task is data that says when to run one,
 * and a run is one execution.
 */
@NullMarked
package io.github.dynamicscheduler;

import org.jspecify.annotations.NullMarked;
