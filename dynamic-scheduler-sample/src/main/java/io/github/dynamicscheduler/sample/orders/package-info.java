/** An expiry task for each order: added in the order's transaction, and removed on payment. */
@NullMarked
package io.github.dynamicscheduler.sample.orders;

import org.jspecify.annotations.NullMarked;
