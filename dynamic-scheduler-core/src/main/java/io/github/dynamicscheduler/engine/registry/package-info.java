/** Implements {@code TaskRegistry}: edits in the caller's transaction, and queries. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.engine.registry;

import org.jspecify.annotations.NullMarked;
