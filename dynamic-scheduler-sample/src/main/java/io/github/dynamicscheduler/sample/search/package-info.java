/** A long-running job whose progress and log appear in the dashboard. */
@NullMarked
package io.github.dynamicscheduler.sample.search;

import org.jspecify.annotations.NullMarked;
