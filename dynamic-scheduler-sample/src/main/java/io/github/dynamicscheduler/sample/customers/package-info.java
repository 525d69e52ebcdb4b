/** A report schedule for each customer, in the customer's own zone. */
@NullMarked
package io.github.dynamicscheduler.sample.customers;

import org.jspecify.annotations.NullMarked;
