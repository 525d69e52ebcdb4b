/** Code that already uses {@code @Scheduled} and {@code @Async}, running alongside the scheduler. */
@NullMarked
package io.github.dynamicscheduler.sample.existing;

import org.jspecify.annotations.NullMarked;
