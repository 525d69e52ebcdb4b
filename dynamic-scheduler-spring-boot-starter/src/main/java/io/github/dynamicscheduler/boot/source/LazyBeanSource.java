package io.github.dynamicscheduler.boot.source;

import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.WritableTaskSource;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.beans.factory.BeanFactory;

/** Delegates to a source bean that is resolved on first use, since it may depend on the registry. */
public class LazyBeanSource implements TaskSource {

    private final BeanFactory beanFactory;
    private final String beanName;

    private LazyBeanSource(BeanFactory beanFactory, String beanName) {
        this.beanFactory = beanFactory;
        this.beanName = beanName;
    }

    /** Returns a source that is writable if the bean's declared type is. */
    public static TaskSource of(BeanFactory beanFactory, String beanName) {
        return beanFactory.isTypeMatch(beanName, WritableTaskSource.class)
                ? new Writable(beanFactory, beanName)
                : new LazyBeanSource(beanFactory, beanName);
    }

    @Override
    public List<TaskDefinition> load() throws Exception {
        return getBean().load();
    }

    @Override
    public Optional<Duration> syncInterval() {
        return getBean().syncInterval();
    }

    TaskSource getBean() {
        return beanFactory.getBean(beanName, TaskSource.class);
    }

    private static final class Writable extends LazyBeanSource implements WritableTaskSource {

        Writable(BeanFactory beanFactory, String beanName) {
            super(beanFactory, beanName);
        }

        @Override
        public void save(TaskDefinition task) throws Exception {
            ((WritableTaskSource) getBean()).save(task);
        }

        @Override
        public void delete(String id) throws Exception {
            ((WritableTaskSource) getBean()).delete(id);
        }
    }
}
