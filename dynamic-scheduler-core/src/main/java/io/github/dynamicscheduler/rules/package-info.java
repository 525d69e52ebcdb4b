/**
 * Every scheduling decision, as a function from a stored task to an update, with no thread, clock or store. The classes
 * named {@code *Rules} decide on a {@code MutableTask}. Internal to the library.
 */
@NullMarked
package io.github.dynamicscheduler.rules;

import org.jspecify.annotations.NullMarked;
