/** Converts the stored records to text and back, for any durable store. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.store.codec;

import org.jspecify.annotations.NullMarked;
