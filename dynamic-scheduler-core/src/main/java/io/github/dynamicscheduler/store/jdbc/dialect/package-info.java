/**
 * One class for each database, which builds its statements and classifies its errors. A dialect executes nothing.
 *
 * <p>{@code docs/architecture.md} lists the steps to add a database. Internal to the library.
 */
@NullMarked
package io.github.dynamicscheduler.store.jdbc.dialect;

import org.jspecify.annotations.NullMarked;
