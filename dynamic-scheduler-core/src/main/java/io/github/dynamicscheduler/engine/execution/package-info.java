/** Claims due tasks, runs their jobs, and writes the outcomes. Start at {@code Dispatcher}. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.engine.execution;

import org.jspecify.annotations.NullMarked;
