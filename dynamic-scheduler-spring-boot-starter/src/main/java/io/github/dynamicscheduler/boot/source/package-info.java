/** The task sources that properties and beans declare. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.boot.source;

import org.jspecify.annotations.NullMarked;
