/** The in-memory store, for one instance. Its contents are lost at a restart. */
@NullMarked
package io.github.dynamicscheduler.store.memory;

import org.jspecify.annotations.NullMarked;
