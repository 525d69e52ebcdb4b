/** Converts selected {@code @Scheduled} methods to tasks. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.boot.adoption;

import org.jspecify.annotations.NullMarked;
