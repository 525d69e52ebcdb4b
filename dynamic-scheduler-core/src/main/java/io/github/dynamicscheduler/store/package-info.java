/**
 * What the engine needs from a store, and the data it keeps there. A store knows no scheduling rules: it locks tasks,
 * applies the engine's {@link io.github.dynamicscheduler.store.TaskMutation} to each, and writes what that returns. Times are
 * epoch milliseconds on the store's clock. Internal to the library.
 */
@NullMarked
package io.github.dynamicscheduler.store;

import org.jspecify.annotations.NullMarked;
