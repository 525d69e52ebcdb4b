/** Alerts for a task that has failed its last attempt or is overdue. */
@NullMarked
package io.github.dynamicscheduler.sample.alerts;

import org.jspecify.annotations.NullMarked;
