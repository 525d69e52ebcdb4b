/** The properties under {@code spring.task.dynamic}. */
@NullMarked
package io.github.dynamicscheduler.boot.config;

import org.jspecify.annotations.NullMarked;
