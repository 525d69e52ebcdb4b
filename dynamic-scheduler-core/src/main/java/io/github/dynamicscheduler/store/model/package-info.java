/** The records that a store keeps. Times are epoch milliseconds on the store's clock. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.store.model;

import org.jspecify.annotations.NullMarked;
