package io.github.dynamicscheduler.boot.jobs;

import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.JobHandler;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.boot.diagnostics.InvalidConfigurationException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.KotlinDetector;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;

/** Invokes a bean method through the bean's proxy. A non-singleton bean is resolved for each run. */
public final class MethodJob implements JobHandler {

    private final BeanFactory beanFactory;
    private final String beanName;
    private final Method method;
    private final ArgumentBinder argumentBinder;
    private final boolean async;
    private volatile @Nullable InvocableMethod cachedMethod;
    private volatile @Nullable Object singleton;

    /**
     * Creates a handler for {@code method}.
     *
     * @param type the bean's target class
     * @throws InvalidConfigurationException if the method cannot be a job
     */
    public MethodJob(BeanFactory beanFactory, String beanName, Class<?> type, Method method) {
        this.beanFactory = beanFactory;
        this.beanName = beanName;
        this.method = method;
        Method implementation = AopUtils.getMostSpecificMethod(method, type);
        this.async = isAsync(type, implementation);
        if (async && !Future.class.isAssignableFrom(method.getReturnType())) {
            throw createException(
                    "is @Async and returns no future, so its runs would appear to complete immediately.",
                    "Return a CompletableFuture, or remove @Async: jobs already run in the background.");
        }
        if (isReactive(implementation)) {
            throw createException(
                    "is reactive, and nothing would subscribe to it.",
                    "Return a CompletableFuture, as from Mono.toFuture().");
        }
        this.argumentBinder = new ArgumentBinder(method, this::createException);
    }

    /** Returns whether the method is {@code @Async}. */
    public static boolean isAsync(Class<?> type, Method method) {
        return AnnotatedElementUtils.hasAnnotation(method, Async.class)
                || AnnotatedElementUtils.hasAnnotation(type, Async.class);
    }

    /** Returns whether the method does its work only on subscription. */
    public static boolean isReactive(Method method) {
        Class<?> result = method.getReturnType();
        return KotlinDetector.isSuspendingFunction(method)
                || Flow.Publisher.class.isAssignableFrom(result)
                || (result != void.class
                        && !CompletionStage.class.isAssignableFrom(result)
                        && ReactiveAdapterRegistry.getSharedInstance().getAdapter(result) != null);
    }

    @Override
    public @Nullable Object invoke(JobContext context) throws Exception {
        Object target = getTarget();
        try {
            Object result = getInvocableMethod(target).invoke(target, argumentBinder.bind(context));
            return async && result instanceof CompletableFuture<?> future ? UncancellableFuture.of(future) : result;
        } catch (InvocationTargetException ex) {
            ReflectionUtils.rethrowException(ex.getTargetException());
            throw ex;
        }
    }

    @Override
    public void check(TaskDefinition task) {
        argumentBinder.validate(task);
    }

    @Override
    public List<String> params() {
        return argumentBinder.getParamNames();
    }

    String getBeanName() {
        return beanName;
    }

    void validateProxy() {
        getInvocableMethod(beanFactory.getBean(beanName));
    }

    /** One job may be found twice: on a bean's declared type, and on the class of its instance. */
    boolean isSameAs(MethodJob other) {
        return beanName.equals(other.beanName)
                && method.getName().equals(other.method.getName())
                && Arrays.equals(method.getParameterTypes(), other.method.getParameterTypes());
    }

    private Object getTarget() {
        Object target = singleton;
        if (target == null) {
            target = beanFactory.getBean(beanName);
            singleton = beanFactory.isSingleton(beanName) ? target : null;
        }
        return target;
    }

    private Method getInvocableMethod(Object target) {
        InvocableMethod cached = cachedMethod;
        if (cached == null || cached.type() != target.getClass()) {
            cached = new InvocableMethod(target.getClass(), selectInvocableMethod(target));
            cachedMethod = cached;
        }
        return cached.method();
    }

    private Method selectInvocableMethod(Object target) {
        try {
            Assert.state(!AopUtils.isCglibProxy(target) || !Modifier.isFinal(method.getModifiers()), "Final method");
            Method selected = AopUtils.selectInvocableMethod(method, target.getClass());
            // Skips the access check on each invocation.
            selected.setAccessible(true);
            return selected;
        } catch (IllegalStateException ex) {
            throw createException(
                    "cannot be called through the bean's proxy.",
                    "Make it neither private nor final and, for a JDK proxy, declare it in an interface.");
        }
    }

    private InvalidConfigurationException createException(String problem, String action) {
        return new InvalidConfigurationException("The job " + this + " " + problem, action);
    }

    @Override
    public String toString() {
        return Stream.of(method.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(", ", beanName + "." + method.getName() + "(", ")"));
    }

    private record InvocableMethod(Class<?> type, Method method) {}
}
