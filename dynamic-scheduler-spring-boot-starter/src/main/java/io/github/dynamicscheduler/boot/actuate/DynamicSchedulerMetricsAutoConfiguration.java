package io.github.dynamicscheduler.boot.actuate;

import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/** Adds the scheduler's meters when the application has a {@link MeterRegistry}. */
@AutoConfiguration(
        afterName = {
            "io.github.dynamicscheduler.boot.DynamicSchedulerAutoConfiguration",
            "org.springframework.boot.micrometer.metrics.autoconfigure.CompositeMeterRegistryAutoConfiguration"
        })
@ConditionalOnClass(MeterRegistry.class)
@ConditionalOnBean({SchedulerMonitor.class, MeterRegistry.class})
public final class DynamicSchedulerMetricsAutoConfiguration {

    @Bean
    RunMeters dynamicSchedulerRunMeters(MeterRegistry meters) {
        return new RunMeters(meters);
    }

    @Bean
    PoolMeters dynamicSchedulerPoolMeters(SchedulerMonitor monitor) {
        return new PoolMeters(monitor);
    }
}
