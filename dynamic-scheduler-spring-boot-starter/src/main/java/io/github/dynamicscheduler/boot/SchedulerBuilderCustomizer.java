package io.github.dynamicscheduler.boot;

import io.github.dynamicscheduler.engine.SchedulerBuilder;

/** A bean of this type adjusts the auto-configured scheduler, after the properties have been applied. */
@FunctionalInterface
public interface SchedulerBuilderCustomizer {

    /** Adjusts the builder. Customizers are called in order. */
    void customize(SchedulerBuilder builder);
}
