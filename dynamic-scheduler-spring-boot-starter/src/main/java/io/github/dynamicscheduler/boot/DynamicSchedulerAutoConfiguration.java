package io.github.dynamicscheduler.boot;

import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.boot.adoption.ScheduledMethodAdopter;
import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties;
import io.github.dynamicscheduler.boot.config.binding.OnEnabledCondition;
import io.github.dynamicscheduler.boot.config.binding.PropertyReader;
import io.github.dynamicscheduler.boot.jobs.BeanTypeTracker;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * Provides a {@link DynamicScheduler} and its {@link SchedulerMonitor}, unless the application has a {@link TaskRegistry}
 * of its own. The scheduler's pool is not a bean, so the application's own scheduling is unaffected.
 */
@AutoConfiguration
@Conditional(OnEnabledCondition.Scheduler.class)
public final class DynamicSchedulerAutoConfiguration {

    @Bean
    @ConditionalOnBean(DynamicScheduler.class)
    @ConditionalOnMissingBean
    SchedulerMonitor dynamicSchedulerMonitor(DynamicScheduler scheduler) {
        return scheduler.monitor();
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnMissingBean(TaskRegistry.class)
    @ImportRuntimeHints(SchedulerRuntimeHints.class)
    static class SchedulerConfiguration {

        @Bean
        static ScheduledMethodAdopter dynamicSchedulerAdoption(ConfigurableEnvironment environment) {
            return new ScheduledMethodAdopter(new PropertyReader(environment).readFixedProperties());
        }

        /** Primary, since the application may also register the type with {@code @EnableConfigurationProperties}. */
        @Bean
        @Primary
        DynamicSchedulerProperties dynamicSchedulerProperties(ConfigurableEnvironment environment) {
            return new PropertyReader(environment).bindFixedProperties("", DynamicSchedulerProperties.class);
        }

        @Bean
        static BeanTypeTracker dynamicSchedulerBeanClasses(ConfigurableListableBeanFactory beanFactory) {
            return new BeanTypeTracker(beanFactory);
        }

        @Bean
        SchedulerFactory dynamicSchedulerAssembly(ConfigurableApplicationContext context) {
            return new SchedulerFactory(context);
        }

        @Bean
        @DependsOnDatabaseInitialization
        DynamicScheduler dynamicScheduler(
                SchedulerFactory factory, DynamicSchedulerProperties dynamicSchedulerProperties) {
            return factory.createScheduler(dynamicSchedulerProperties);
        }
    }
}
