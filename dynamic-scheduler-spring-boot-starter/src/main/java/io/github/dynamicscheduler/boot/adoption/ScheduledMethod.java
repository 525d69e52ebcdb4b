package io.github.dynamicscheduler.boot.adoption;

import io.github.dynamicscheduler.CronDialect;
import io.github.dynamicscheduler.JobHandler;
import io.github.dynamicscheduler.Misfire;
import io.github.dynamicscheduler.OnCrash;
import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskScope;
import io.github.dynamicscheduler.boot.jobs.MethodJob;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Future;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.EmbeddedValueResolver;
import org.springframework.format.annotation.DurationFormat;
import org.springframework.format.datetime.standard.DurationFormatterUtils;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** One {@link Scheduled} annotation on a bean's method, and its conversion to an equivalent task. */
record ScheduledMethod(
        ConfigurableListableBeanFactory beanFactory,
        String beanName,
        Class<?> type,
        Method method,
        Scheduled scheduled) {

    String getJobName() {
        return (ScopedProxyUtils.isScopedTarget(beanName) ? ScopedProxyUtils.getOriginalBeanName(beanName) : beanName)
                + "." + method.getName();
    }

    /** Throws an {@link IllegalArgumentException} with the reason why a task would behave differently. */
    void validateAdoptable() {
        Assert.isTrue(
                beanFactory.containsBean(beanName) && beanFactory.isSingleton(beanName),
                "its bean is not a singleton.");
        Assert.isTrue(scheduled.scheduler().isEmpty(), "it specifies a scheduler.");
        Assert.isTrue(
                method.getParameterCount() == 0 && !MethodJob.isReactive(method), "it is reactive or takes arguments.");
        Assert.isTrue(
                !MethodJob.isAsync(type, method) && !Future.class.isAssignableFrom(method.getReturnType()),
                "it is asynchronous, so its runs may overlap and cannot be tracked.");
    }

    JobHandler toJob() {
        return new MethodJob(beanFactory, beanName, type, method);
    }

    TaskDefinition toTask(String id) {
        Map<String, Object> keys = new HashMap<>();
        resolveDuration(scheduled.fixedRate(), scheduled.fixedRateString())
                .ifPresent(rate -> keys.put("fixed-rate", rate));
        resolveDuration(scheduled.fixedDelay(), scheduled.fixedDelayString())
                .ifPresent(delay -> keys.put("fixed-delay", delay));
        Optional<Duration> initialDelay = resolveDuration(scheduled.initialDelay(), scheduled.initialDelayString());
        String cron = resolvePlaceholders(scheduled.cron());
        if (!cron.isEmpty()) {
            Assert.isTrue(initialDelay.isEmpty(), "a cron takes no initial delay.");
            keys.putAll(Map.of("cron", cron, "dialect", CronDialect.SPRING, "zone", resolveZone()));
        }
        Assert.isTrue(!keys.isEmpty(), "it has no recurring schedule.");
        // Spring starts a late fixed-rate run when the previous one ends, but skips a missed cron fire time.
        return TaskDefinition.fromMap(id, keys)
                .withJob(getJobName())
                .withInitialDelay(initialDelay.orElse(null))
                .withOverlap(keys.containsKey("fixed-rate") ? Overlap.QUEUE : Overlap.SKIP)
                .withScope(TaskScope.NODE)
                .withMisfire(Misfire.SKIP)
                .withOnCrash(OnCrash.SKIP);
    }

    private ZoneId resolveZone() {
        String zone = resolvePlaceholders(scheduled.zone());
        return zone.isEmpty()
                ? ZoneId.systemDefault()
                : StringUtils.parseTimeZoneString(zone).toZoneId();
    }

    private Optional<Duration> resolveDuration(long amount, String attribute) {
        ChronoUnit unit = scheduled.timeUnit().toChronoUnit();
        String text = resolvePlaceholders(attribute);
        if (text.isEmpty()) {
            return amount < 0 ? Optional.empty() : Optional.of(Duration.of(amount, unit));
        }
        Assert.isTrue(amount < 0, "it gives one duration both as a number and as text.");
        return Optional.of(DurationFormatterUtils.detectAndParse(text, DurationFormat.Unit.fromChronoUnit(unit)));
    }

    private String resolvePlaceholders(String text) {
        return Objects.toString(new EmbeddedValueResolver(beanFactory).resolveStringValue(text), "");
    }
}
