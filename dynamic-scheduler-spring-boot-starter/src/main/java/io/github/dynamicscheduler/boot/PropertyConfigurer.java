package io.github.dynamicscheduler.boot;

import static io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties.PREFIX;
import static java.util.Objects.requireNonNullElse;

import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties;
import io.github.dynamicscheduler.boot.diagnostics.InvalidConfigurationException;
import io.github.dynamicscheduler.engine.SchedulerBuilder;
import io.github.dynamicscheduler.text.Durations;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindResult;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Applies the fixed properties to the builder, which validates their ranges. */
final class PropertyConfigurer {

    private static final String BOOT_PREFIX = "spring.task.scheduling.";

    private PropertyConfigurer() {}

    static void configure(SchedulerBuilder builder, DynamicSchedulerProperties properties, Environment environment) {
        builder.autoStart(properties.autoStart());
        applyIfSet("zone", properties.zone(), builder::zone);
        applyIfSet("dialect", properties.dialect(), builder::dialect);
        applyIfSet("sync-interval", properties.syncInterval(), builder::syncInterval);
        applyIfSet("overdue-after", properties.overdueAfter(), builder::overdueAfter);
        applyIfSet("jdbc.lease", properties.jdbc().lease(), builder::lease);
        applyIfSet("jdbc.poll-interval", properties.jdbc().pollInterval(), builder::pollInterval);
        applyIfSet("history.max-age", properties.history().maxAge(), builder::historyMaxAge);
        applyIfSet("history.max-per-task", properties.history().maxPerTask(), builder::historyMaxPerTask);
        configurePool(builder, properties, Binder.get(environment));
    }

    /** {@code spring.task.dynamic} overrides {@code spring.task.scheduling}, whose defaults do not apply. */
    private static void configurePool(SchedulerBuilder builder, DynamicSchedulerProperties properties, Binder binder) {
        binder.bind(BOOT_PREFIX + "pool.size", Integer.class).ifBound(builder::poolSize);
        applyIfSet("pool.size", properties.pool().size(), builder::poolSize);
        binder.bind(BOOT_PREFIX + "thread-name-prefix", String.class).ifBound(builder::threadNamePrefix);
        applyIfSet("thread-name-prefix", properties.threadNamePrefix(), builder::threadNamePrefix);
        Duration period = properties.shutdown().awaitTerminationPeriod();
        binder.bind(BOOT_PREFIX + "shutdown.await-termination-period", Duration.class)
                .ifBound(builder::shutdownPeriod);
        applyIfSet("shutdown.await-termination-period", period, builder::shutdownPeriod);
        BindResult<Boolean> bootAwait = binder.bind(BOOT_PREFIX + "shutdown.await-termination", Boolean.class);
        if (!requireNonNullElse(properties.shutdown().awaitTermination(), period != null || bootAwait.orElse(true))) {
            builder.shutdownPeriod(Duration.ZERO);
        }
        if (binder.bind("spring.threads.virtual.enabled", Boolean.class).orElse(false)) {
            builder.pool(() -> {
                ThreadPoolTaskScheduler pool = new ThreadPoolTaskScheduler();
                pool.setVirtualThreads(true);
                return pool;
            });
        }
    }

    private static <T> void applyIfSet(String key, @Nullable T value, Consumer<T> setter) {
        try {
            Optional.ofNullable(value).ifPresent(setter);
        } catch (IllegalArgumentException ex) {
            String text = value instanceof Duration duration ? Durations.format(duration) : String.valueOf(value);
            throw InvalidConfigurationException.forValue(PREFIX + "." + key, text, ex.getMessage());
        }
    }
}
