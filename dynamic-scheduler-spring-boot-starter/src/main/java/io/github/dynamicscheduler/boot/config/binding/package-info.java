/** Validates, parses and binds the properties under {@code spring.task.dynamic}. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.boot.config.binding;

import org.jspecify.annotations.NullMarked;
