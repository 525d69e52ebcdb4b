package io.github.dynamicscheduler.boot.actuate;

import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;

/** Adds the {@code dynamicScheduler} health indicator. */
@AutoConfiguration(afterName = "io.github.dynamicscheduler.boot.DynamicSchedulerAutoConfiguration")
@ConditionalOnClass(ConditionalOnEnabledHealthIndicator.class)
@ConditionalOnBean(SchedulerMonitor.class)
public final class DynamicSchedulerHealthAutoConfiguration {

    @Bean
    @ConditionalOnEnabledHealthIndicator("dynamic-scheduler")
    @ConditionalOnMissingBean(name = "dynamicSchedulerHealthIndicator")
    HealthIndicator dynamicSchedulerHealthIndicator(SchedulerMonitor monitor) {
        return new SchedulerHealthIndicator(monitor);
    }
}
