/** Reads task sources and makes the store match them. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.engine.sync;

import org.jspecify.annotations.NullMarked;
