/** Publishes committed updates to listeners, the error handler and the run statistics. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.engine.event;

import org.jspecify.annotations.NullMarked;
