/** Parses user input leniently, and sanitizes text for output. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.text;

import org.jspecify.annotations.NullMarked;
