package io.github.dynamicscheduler.boot.adoption;

import java.lang.reflect.Method;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.annotation.ScheduledAnnotationBeanPostProcessor;

/** Extends Spring's {@code @Scheduled} post-processor to schedule only the methods that are not adopted. */
final class AdoptingBeanPostProcessor extends ScheduledAnnotationBeanPostProcessor {

    /** Passes the bean name to {@link #processScheduled}, which has no parameter for it. */
    private static final ScopedValue<String> BEAN_NAME = ScopedValue.newInstance();

    private final ScheduledMethodAdopter adopter;
    private final ConfigurableListableBeanFactory beanFactory;

    AdoptingBeanPostProcessor(ScheduledMethodAdopter adopter, ConfigurableListableBeanFactory beanFactory) {
        this.adopter = adopter;
        this.beanFactory = beanFactory;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        return ScopedValue.where(BEAN_NAME, name).call(() -> super.postProcessAfterInitialization(bean, name));
    }

    @Override
    protected void processScheduled(Scheduled scheduled, Method method, Object bean) {
        String name = BEAN_NAME.isBound() ? BEAN_NAME.get() : null;
        Class<?> type = AopProxyUtils.ultimateTargetClass(bean);
        if (name == null || !adopter.tryAdopt(new ScheduledMethod(beanFactory, name, type, method, scheduled))) {
            super.processScheduled(scheduled, method, bean);
        }
    }
}
