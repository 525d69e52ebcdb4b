/** Recording a live stream between two times, once or on a recurring schedule. */
@NullMarked
package io.github.dynamicscheduler.sample.recordings;

import org.jspecify.annotations.NullMarked;
