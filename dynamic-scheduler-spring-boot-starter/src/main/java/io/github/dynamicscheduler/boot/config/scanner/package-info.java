/**
 * Reads property names and values as raw text. Boot's binder merges the map keys {@code 日报} and {@code 周报}, and its
 * YAML loader reads {@code 12:30} as 750, which would corrupt task ids and params. Internal to the library.
 */
@NullMarked
package io.github.dynamicscheduler.boot.config.scanner;

import org.jspecify.annotations.NullMarked;
