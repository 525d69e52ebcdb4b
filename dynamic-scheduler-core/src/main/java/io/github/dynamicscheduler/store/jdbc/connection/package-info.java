/** Runs statements in a caller's transaction, or on a connection that the store borrows. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.store.jdbc.connection;

import org.jspecify.annotations.NullMarked;
