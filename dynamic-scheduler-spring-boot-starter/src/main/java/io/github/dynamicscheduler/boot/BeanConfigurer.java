package io.github.dynamicscheduler.boot;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.JobInterceptor;
import io.github.dynamicscheduler.TaskListener;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.WorkCalendar;
import io.github.dynamicscheduler.boot.source.LazyBeanSource;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.engine.SchedulerBuilder;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.util.ClassUtils;
import org.springframework.util.ErrorHandler;
import org.springframework.util.function.SingletonSupplier;

/** Adds the application's beans to the builder. Each is resolved lazily, since it may depend on the registry. */
record BeanConfigurer(ConfigurableListableBeanFactory beanFactory) {

    private static final Log logger = LogFactory.getLog(BeanConfigurer.class);
    private static final String ERROR_HANDLER_BEAN_NAME = "taskErrorHandler";

    void configure(SchedulerBuilder builder) {
        getBeanNames(TaskSource.class).forEach(name -> builder.source(name, LazyBeanSource.of(beanFactory, name)));
        for (String name : getBeanNames(TaskListener.class)) {
            builder.listener(new LazyListener(createLazySupplier(name, TaskListener.class)));
        }
        for (String name : getBeanNames(WorkCalendar.class)) {
            Supplier<WorkCalendar> calendar = createLazySupplier(name, WorkCalendar.class);
            builder.calendar(name, day -> calendar.get().isWorkday(day));
        }
        configureErrorHandler(builder);
        if (ClassUtils.isPresent("org.slf4j.MDC", BeanConfigurer.class.getClassLoader())) {
            builder.interceptor(new MdcInterceptor());
        }
        beanFactory.getBeanProvider(ObservationRegistry.class).ifUnique(builder::observationRegistry);
        for (String name : getBeanNames(TaskDecorator.class)) {
            Supplier<TaskDecorator> decorator = createLazySupplier(name, TaskDecorator.class);
            builder.interceptor(JobInterceptor.of(job -> decorator.get().decorate(job)));
        }
    }

    /** A bean instance may be a source, or a writable one, although its declared type is not. */
    void registerInitializedBeans(DynamicScheduler scheduler) {
        getBeanNames(TaskSource.class)
                .forEach(name -> scheduler.registerSource(name, beanFactory.getBean(name, TaskSource.class)));
        getBeanNames(WorkCalendar.class).forEach(beanFactory::getBean);
        List<String> userSchedulers = getBeanNames(TaskScheduler.class).stream()
                .filter(this::isUserDefined)
                .toList();
        if (!userSchedulers.isEmpty()) {
            logger.info("The settings of the TaskScheduler beans " + userSchedulers + " do not apply to dynamic tasks,"
                    + " which use a separate pool. Set its size with spring.task.dynamic.pool.size.");
        }
    }

    private boolean isUserDefined(String name) {
        String factoryBeanName = beanFactory.containsBeanDefinition(name)
                ? beanFactory.getBeanDefinition(name).getFactoryBeanName()
                : null;
        return factoryBeanName == null || !factoryBeanName.startsWith("org.springframework.");
    }

    private void configureErrorHandler(SchedulerBuilder builder) {
        List<String> names = getBeanNames(ErrorHandler.class);
        String name = names.size() == 1 ? names.getFirst() : ERROR_HANDLER_BEAN_NAME;
        if (names.contains(name)) {
            Supplier<ErrorHandler> handler = createLazySupplier(name, ErrorHandler.class);
            builder.errorHandler(failure -> handler.get().handleError(failure));
        } else if (!names.isEmpty()) {
            logger.warn("None of the ErrorHandler beans " + names + " receives task failures. Name one " + name + ".");
        }
    }

    private List<String> getBeanNames(Class<?> type) {
        return Stream.of(beanFactory.getBeanNamesForType(type, true, false))
                .map(name -> ScopedProxyUtils.isScopedTarget(name) ? ScopedProxyUtils.getOriginalBeanName(name) : name)
                .distinct()
                .toList();
    }

    private <T> Supplier<T> createLazySupplier(String name, Class<T> type) {
        return SingletonSupplier.of(() -> beanFactory.getBean(name, type))::obtain;
    }

    private record LazyListener(Supplier<TaskListener> bean) implements TaskListener {

        @Override
        public void runStarted(TaskRun run) {
            bean.get().runStarted(run);
        }

        @Override
        public void runFinished(TaskRun run) {
            bean.get().runFinished(run);
        }

        @Override
        public void taskOverdue(TaskStatus task) {
            bean.get().taskOverdue(task);
        }

        @Override
        public void taskInvalid(String source, InvalidTaskException problem) {
            bean.get().taskInvalid(source, problem);
        }

        @Override
        public void sourceFailed(String source, Throwable cause) {
            bean.get().sourceFailed(source, cause);
        }
    }
}
