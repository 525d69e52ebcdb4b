/** Clean-ups that run at start-up and every midnight, each resuming from its checkpoint. */
@NullMarked
package io.github.dynamicscheduler.sample.cleanups;

import org.jspecify.annotations.NullMarked;
