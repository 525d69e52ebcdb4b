/** The jobs of this node, and the validation of definitions against them. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.engine.job;

import org.jspecify.annotations.NullMarked;
