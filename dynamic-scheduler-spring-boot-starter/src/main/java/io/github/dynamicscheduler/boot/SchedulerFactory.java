package io.github.dynamicscheduler.boot;

import static io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties.PREFIX;

import io.github.dynamicscheduler.boot.adoption.ScheduledMethodAdopter;
import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties;
import io.github.dynamicscheduler.boot.config.binding.CalendarParser;
import io.github.dynamicscheduler.boot.config.binding.PropertyGroup;
import io.github.dynamicscheduler.boot.config.binding.PropertyReader;
import io.github.dynamicscheduler.boot.diagnostics.InvalidConfigurationException;
import io.github.dynamicscheduler.boot.jobs.BeanJobRegistrar;
import io.github.dynamicscheduler.boot.jobs.BeanTypeTracker;
import io.github.dynamicscheduler.boot.source.YamlSource;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.engine.SchedulerBuilder;
import io.github.dynamicscheduler.monitor.JobInfo;
import io.github.dynamicscheduler.testing.TestScheduler;
import io.github.dynamicscheduler.text.NameSuggestions;
import io.github.dynamicscheduler.text.Text;
import io.github.dynamicscheduler.text.Values;
import java.util.List;
import java.util.Map;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;

/** Builds the scheduler, and completes its configuration once all singleton beans exist. */
final class SchedulerFactory implements SmartInitializingSingleton, ApplicationListener<ApplicationReadyEvent> {

    private static final Log logger = LogFactory.getLog(SchedulerFactory.class);

    private final ConfigurableApplicationContext context;
    private final ConfigurableListableBeanFactory beanFactory;
    private final PropertyReader propertyReader;
    private final BeanConfigurer beanConfigurer;
    private final BeanJobRegistrar jobRegistrar;
    private final ScheduledMethodAdopter adopter;

    SchedulerFactory(ConfigurableApplicationContext context) {
        this.context = context;
        this.beanFactory = context.getBeanFactory();
        this.propertyReader = new PropertyReader(context.getEnvironment());
        this.beanConfigurer = new BeanConfigurer(beanFactory);
        this.jobRegistrar = new BeanJobRegistrar(beanFactory);
        this.adopter = beanFactory.getBean(ScheduledMethodAdopter.class);
    }

    DynamicScheduler createScheduler(DynamicSchedulerProperties properties) {
        SchedulerBuilder builder = DynamicScheduler.builder()
                .declaredSource(YamlSource.NAME, new YamlSource(propertyReader))
                .declaredSource(BeanJobRegistrar.SOURCE_NAME, jobRegistrar)
                // Only a SpringApplication publishes ApplicationReadyEvent.
                .awaitReady(beanFactory.containsSingleton("springApplicationArguments"));
        PropertyConfigurer.configure(builder, properties, context.getEnvironment());
        propertyReader.readMapEntries("jobs").forEach((job, limits) -> applyJobLimits(builder, job, limits));
        Map<String, PropertyGroup> calendars = propertyReader.readMapEntries("calendars");
        calendars.forEach((name, calendar) -> builder.calendar(name, CalendarParser.parse(calendar)));
        beanConfigurer.configure(builder);
        if (adopter.isEnabled()) {
            builder.declaredSource(ScheduledMethodAdopter.SOURCE_NAME, adopter::getTasks);
        }
        DatabaseConfigurer databaseConfigurer = new DatabaseConfigurer(beanFactory, context.getEnvironment());
        databaseConfigurer.configureSources(builder, propertyReader.readMapEntries("sources"));
        TestScheduler testScheduler =
                beanFactory.getBeanProvider(TestScheduler.class).getIfAvailable();
        if (testScheduler == null) {
            databaseConfigurer.configureStore(builder, properties);
        }
        beanFactory
                .getBeanProvider(SchedulerBuilderCustomizer.class)
                .orderedStream()
                .forEach(customizer -> customizer.customize(builder));
        DynamicScheduler scheduler = testScheduler != null ? testScheduler.build(builder) : builder.build();
        jobRegistrar.registerWith(scheduler, beanFactory.getBean(BeanTypeTracker.class));
        return scheduler;
    }

    @Override
    public void afterSingletonsInstantiated() {
        beanConfigurer.registerInitializedBeans(getScheduler());
        jobRegistrar.validateProxies();
        adopter.registerWith(getScheduler());
        validateJobLimits();
        warnIfDashboardIsMissing();
    }

    @Override
    public void onApplicationEvent(ApplicationReadyEvent event) {
        if (context.equals(event.getApplicationContext())) {
            getScheduler().ready();
        }
    }

    private static void applyJobLimits(SchedulerBuilder builder, String job, PropertyGroup limits) {
        var _ = limits.get("max-concurrent", text -> builder.maxConcurrent(job, Values.parseInteger(text)));
    }

    private void validateJobLimits() {
        List<String> jobNames =
                getScheduler().monitor().jobs().stream().map(JobInfo::name).toList();
        for (String job : propertyReader.readMapEntries("jobs").keySet()) {
            if (!jobNames.contains(job)) {
                throw new InvalidConfigurationException(
                        PREFIX + ".jobs has " + Text.quote(job) + ", which is not a job.",
                        NameSuggestions.formatSuggestion(job, jobNames));
            }
        }
    }

    /** Not a failure, since a test or a batch run may start the same application without its web server. */
    private void warnIfDashboardIsMissing() {
        PropertyGroup properties = propertyReader.readFixedProperties();
        if (properties.get("web.enabled", Values::parseBoolean).orElse(false)
                && !beanFactory.containsBean("dynamicSchedulerRoutes")) {
            logger.warn(PREFIX + ".web.enabled is true, but the dashboard and REST API are not served,"
                    + " because they need a web application on Spring MVC.");
        }
    }

    private DynamicScheduler getScheduler() {
        return beanFactory.getBean("dynamicScheduler", DynamicScheduler.class);
    }
}
