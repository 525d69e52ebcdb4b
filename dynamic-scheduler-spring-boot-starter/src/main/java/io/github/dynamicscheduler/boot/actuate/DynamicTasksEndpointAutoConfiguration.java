package io.github.dynamicscheduler.boot.actuate;

import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/** Adds the {@link DynamicTasksEndpoint} when Actuator exposes it. */
@AutoConfiguration(afterName = "io.github.dynamicscheduler.boot.DynamicSchedulerAutoConfiguration")
@ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
@ConditionalOnBean({TaskRegistry.class, SchedulerMonitor.class})
public final class DynamicTasksEndpointAutoConfiguration {

    @Bean
    @ConditionalOnAvailableEndpoint
    DynamicTasksEndpoint dynamicTasksEndpoint(TaskRegistry registry, SchedulerMonitor monitor) {
        return new DynamicTasksEndpoint(registry, monitor);
    }
}
