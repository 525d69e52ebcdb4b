/** Helps applications test their tasks without waiting for them. */
@NullMarked
package io.github.dynamicscheduler.testing;

import org.jspecify.annotations.NullMarked;
