/** Discovers jobs among the application's beans, and invokes them. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.boot.jobs;

import org.jspecify.annotations.NullMarked;
