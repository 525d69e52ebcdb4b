/**
 * Cron jobs stored in the application's own table. One table backs a writable source, and another with the same
 * columns is read by the query {@code sources.legacy} in {@code application.yml}.
 */
@NullMarked
package io.github.dynamicscheduler.sample.crontable;

import org.jspecify.annotations.NullMarked;
