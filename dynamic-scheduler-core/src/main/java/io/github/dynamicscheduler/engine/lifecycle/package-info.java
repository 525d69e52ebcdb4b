/** Starts and stops a node's threads in order, and runs its periodic maintenance. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.engine.lifecycle;

import org.jspecify.annotations.NullMarked;
