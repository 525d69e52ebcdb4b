/** Threads, timers, batches, transactions and stack traces, with no scheduling logic. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.engine.support;

import org.jspecify.annotations.NullMarked;
