/** Auto-configuration: builds the scheduler from an application's properties and beans. */
@NullMarked
package io.github.dynamicscheduler.boot;

import org.jspecify.annotations.NullMarked;
