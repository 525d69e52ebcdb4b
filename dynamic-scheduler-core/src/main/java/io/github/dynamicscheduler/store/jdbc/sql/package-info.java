/** The parts that statements are built from, for any database. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.store.jdbc.sql;

import org.jspecify.annotations.NullMarked;
