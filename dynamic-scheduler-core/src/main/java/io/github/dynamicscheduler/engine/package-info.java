/**
 * {@link io.github.dynamicscheduler.engine.DynamicScheduler} and its builder, which connect the components in the
 * subpackages. Those are internal.
 */
@NullMarked
package io.github.dynamicscheduler.engine;

import org.jspecify.annotations.NullMarked;
