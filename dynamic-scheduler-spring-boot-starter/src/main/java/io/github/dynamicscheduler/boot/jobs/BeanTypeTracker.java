package io.github.dynamicscheduler.boot.jobs;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;

/**
 * Reports each bean's type as soon as it is known, without instantiating any bean: first the declared type, and then
 * the type of the instance, which may be more specific.
 */
public final class BeanTypeTracker implements BeanPostProcessor {

    private final ConfigurableListableBeanFactory beanFactory;
    private final Map<String, Class<?>> instanceTypes = new ConcurrentHashMap<>();
    private volatile @Nullable BiConsumer<String, Class<?>> listener;

    /** Tracks the beans of {@code beanFactory} once registered as its post-processor. */
    public BeanTypeTracker(ConfigurableListableBeanFactory beanFactory) {
        this.beanFactory = beanFactory;
    }

    /** Reports all bean types now, and those of later instances on the thread that creates them. */
    void subscribe(BiConsumer<String, Class<?>> listener) {
        this.listener = listener;
        beanFactory.getBeanNamesIterator().forEachRemaining(name -> {
            if (!beanFactory.containsBeanDefinition(name)
                    || !beanFactory.getBeanDefinition(name).isAbstract()) {
                Class<?> type = instanceTypes.get(name);
                notifyListener(name, type != null ? type : beanFactory.getType(name, false));
            }
        });
    }

    /** Runs before a bean's {@code @PostConstruct}, which may add a task for its own job. */
    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (!(bean instanceof FactoryBean) && name != null && beanFactory.containsBeanDefinition(name)) {
            Class<?> type = ClassUtils.getUserClass(AopProxyUtils.ultimateTargetClass(bean));
            if (instanceTypes.put(name, type) != type) {
                notifyListener(name, type);
            }
        }
        return bean;
    }

    /** The object that a {@link FactoryBean} creates reaches only this callback. */
    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        return name == null || instanceTypes.containsKey(name) ? bean : postProcessBeforeInitialization(bean, name);
    }

    private void notifyListener(String name, @Nullable Class<?> type) {
        BiConsumer<String, Class<?>> currentListener = listener;
        if (currentListener != null && type != null) {
            String beanName = ScopedProxyUtils.isScopedTarget(name) ? ScopedProxyUtils.getOriginalBeanName(name) : name;
            currentListener.accept(beanName, ClassUtils.getUserClass(type));
        }
    }
}
