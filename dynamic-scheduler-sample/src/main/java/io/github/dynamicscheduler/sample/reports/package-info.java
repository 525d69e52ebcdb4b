/** The minimal example: a job method, with its tasks in YAML. */
@NullMarked
package io.github.dynamicscheduler.sample.reports;

import org.jspecify.annotations.NullMarked;
