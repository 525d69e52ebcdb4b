package io.github.dynamicscheduler.boot.web;

import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.boot.config.binding.OnEnabledCondition;
import io.github.dynamicscheduler.boot.config.binding.PropertyReader;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.ServerResponse;

/** Serves the REST API and the dashboard in a Spring MVC application that sets {@code spring.task.dynamic.web.enabled}. */
@AutoConfiguration(afterName = "io.github.dynamicscheduler.boot.DynamicSchedulerAutoConfiguration")
@Conditional(OnEnabledCondition.Web.class)
@ConditionalOnClass(DispatcherServlet.class)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnBean({TaskRegistry.class, SchedulerMonitor.class})
@ImportRuntimeHints(AssetHandler.Hints.class)
public final class DynamicSchedulerWebAutoConfiguration {

    @Bean
    WebProperties dynamicSchedulerWebProperties(ConfigurableEnvironment environment) {
        return new PropertyReader(environment).bindFixedProperties("web.", WebProperties.class);
    }

    @Bean
    RouterFunction<ServerResponse> dynamicSchedulerRoutes(
            TaskRegistry registry,
            SchedulerMonitor monitor,
            WebProperties properties,
            ObjectProvider<WebAccess> access) {
        LogFactory.getLog(getClass()).info("The scheduler's dashboard is at " + properties.path() + "/");
        return new ApiRouter(registry, monitor, properties, access.getIfAvailable()).build();
    }
}
