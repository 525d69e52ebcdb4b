package io.github.dynamicscheduler.boot.jobs;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.WindowJob;
import io.github.dynamicscheduler.boot.diagnostics.InvalidConfigurationException;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.text.Text;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.EmbeddedValueResolver;
import org.springframework.context.annotation.Bean;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringValueResolver;

/** Registers job beans with the scheduler, and is the source of the tasks that their annotations declare. */
public final class BeanJobRegistrar implements TaskSource {

    /** This source's name. */
    public static final String SOURCE_NAME = "annotations";

    private static final Method RUNNABLE_RUN = ClassUtils.getMethod(Runnable.class, "run");
    private static final Method JOB_RUN = ClassUtils.getMethod(Job.class, "run", JobContext.class);
    private static final Method WINDOW_OPEN = ClassUtils.getMethod(WindowJob.class, "open", JobContext.class);
    private static final Method WINDOW_CLOSE = ClassUtils.getMethod(WindowJob.class, "close", JobContext.class);

    private final ConfigurableListableBeanFactory beanFactory;
    private final StringValueResolver placeholders;
    private final Map<String, Class<?>> inspectedTypes = new ConcurrentHashMap<>();
    private final Map<String, MethodJob> jobs = new ConcurrentHashMap<>();
    private final List<AnnotatedTask> tasks = new CopyOnWriteArrayList<>();

    /** Creates a registrar for the beans of {@code beanFactory}. */
    public BeanJobRegistrar(ConfigurableListableBeanFactory beanFactory) {
        this.beanFactory = beanFactory;
        this.placeholders = new EmbeddedValueResolver(beanFactory);
    }

    /** Registers the jobs that are known now, and others as their beans are created. */
    public void registerWith(DynamicScheduler scheduler, BeanTypeTracker typeTracker) {
        typeTracker.subscribe((beanName, type) -> {
            if (inspectedTypes.put(beanName, type) != type) {
                inspectMethods(scheduler, beanName, type);
                inspectClass(scheduler, beanName, type);
            }
        });
    }

    /** Throws if the method of a singleton's job cannot be invoked through its proxy. */
    public void validateProxies() {
        jobs.values().stream()
                .filter(job -> beanFactory.containsSingleton(job.getBeanName()))
                .forEach(MethodJob::validateProxy);
    }

    @Override
    public List<TaskDefinition> load() {
        return tasks.stream().flatMap(task -> task.toDefinition().stream()).toList();
    }

    private void inspectMethods(DynamicScheduler scheduler, String beanName, Class<?> type) {
        // Most beans are Spring's own, and declare no jobs.
        if (type.getName().startsWith("org.springframework.")
                || !AnnotationUtils.isCandidateClass(type, DynamicJob.class)) {
            return;
        }
        MethodIntrospector.MetadataLookup<DynamicJob> lookup =
                method -> AnnotatedElementUtils.findMergedAnnotation(method, DynamicJob.class);
        MethodIntrospector.selectMethods(type, lookup).forEach((method, annotation) -> {
            if (!AnnotatedElementUtils.hasAnnotation(method, Bean.class)) {
                MethodJob job = new MethodJob(beanFactory, beanName, type, method);
                registerJob(
                        job, annotation, beanName + "." + method.getName(), name -> scheduler.registerJob(name, job));
            }
        });
    }

    private void inspectClass(DynamicScheduler scheduler, String beanName, Class<?> type) {
        if (WindowJob.class.isAssignableFrom(type)) {
            MethodJob open = new MethodJob(beanFactory, beanName, type, WINDOW_OPEN);
            MethodJob close = new MethodJob(beanFactory, beanName, type, WINDOW_CLOSE);
            DynamicJob annotation = findAnnotation(beanName, type);
            registerJob(open, annotation, beanName, name -> scheduler.registerWindowJob(name, open, close));
            return;
        }
        boolean isJob = Job.class.isAssignableFrom(type);
        DynamicJob annotation = isJob || Runnable.class.isAssignableFrom(type) ? findAnnotation(beanName, type) : null;
        if (isJob || annotation != null) {
            MethodJob job = new MethodJob(beanFactory, beanName, type, isJob ? JOB_RUN : RUNNABLE_RUN);
            registerJob(job, annotation, beanName, name -> scheduler.registerJob(name, job));
        } else if (type.isAnnotationPresent(DynamicJob.class)
                || (Callable.class.isAssignableFrom(type) && findAnnotation(beanName, type) != null)) {
            throw new InvalidConfigurationException(
                    "The class of bean " + Text.quote(beanName) + " has @DynamicJob, but is not a Runnable or a Job.",
                    "Move the annotation to the method that should run.");
        }
    }

    /** Returns the annotation on a bean's class or on its {@code @Bean} method. */
    private @Nullable DynamicJob findAnnotation(String beanName, Class<?> type) {
        DynamicJob annotation = AnnotatedElementUtils.findMergedAnnotation(type, DynamicJob.class);
        String scopedTarget = ScopedProxyUtils.getTargetBeanName(beanName);
        String target = beanFactory.containsBean(scopedTarget) ? scopedTarget : beanName;
        return annotation != null ? annotation : beanFactory.findAnnotationOnBean(target, DynamicJob.class, false);
    }

    private void registerJob(
            MethodJob job, @Nullable DynamicJob annotation, String defaultName, Consumer<String> register) {
        String explicitName =
                annotation == null ? "" : Text.normalizeName(placeholders.resolveStringValue(annotation.value()));
        String name = explicitName.isEmpty() ? defaultName : explicitName;
        MethodJob existing = jobs.putIfAbsent(name, job);
        if (existing == null) {
            register.accept(name);
            if (annotation != null) {
                tasks.add(new AnnotatedTask(name, annotation, placeholders));
            }
        } else if (!existing.isSameAs(job)) {
            throw new InvalidConfigurationException(
                    "Two jobs are named " + Text.quote(name) + ": " + existing + " and " + job + ".",
                    "Give one of them a different name with @DynamicJob(\"name\").");
        }
    }
}
