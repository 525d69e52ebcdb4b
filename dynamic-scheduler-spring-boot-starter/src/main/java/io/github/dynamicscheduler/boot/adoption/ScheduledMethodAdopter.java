package io.github.dynamicscheduler.boot.adoption;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.JobHandler;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.boot.config.binding.PropertyGroup;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.text.NameSuggestions;
import io.github.dynamicscheduler.text.Text;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.scheduling.annotation.SchedulingConfiguration;
import org.springframework.scheduling.config.TaskManagementConfigUtils;
import org.springframework.util.Assert;
import org.springframework.util.PatternMatchUtils;

/**
 * Converts the {@code @Scheduled} methods that match {@code adopt-scheduled} to jobs and tasks. They are collected
 * during bean creation, so the list is complete before the scheduler's first sync.
 */
public final class ScheduledMethodAdopter implements BeanFactoryPostProcessor {

    /** The name of the tasks' source. */
    public static final String SOURCE_NAME = "scheduled";

    private static final String DEFAULT_FACTORY = SchedulingConfiguration.class.getName();
    private static final Log logger = LogFactory.getLog(ScheduledMethodAdopter.class);

    private final Map<String, Integer> annotationCounts = new HashMap<>();
    private final Map<String, Method> methods = new HashMap<>();
    private final Map<String, JobHandler> jobs = new HashMap<>();
    private final List<TaskDefinition> tasks = new CopyOnWriteArrayList<>();
    private final Set<String> rejectedJobs = new HashSet<>();
    private final List<String> patterns;
    private boolean registered;

    /** Reads only {@code adopt-scheduled}, since other placeholders may be unresolved during AOT processing. */
    public ScheduledMethodAdopter(PropertyGroup properties) {
        this.patterns =
                properties.get("adopt-scheduled", PropertyGroup::splitList).orElse(List.of());
    }

    /** Replaces Spring's post-processor with a subclass, unless the application defines its own. */
    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beanFactory) {

        String name = TaskManagementConfigUtils.SCHEDULED_ANNOTATION_PROCESSOR_BEAN_NAME;
        if (isEnabled()
                && beanFactory.containsBeanDefinition(name)
                && DEFAULT_FACTORY.equals(beanFactory.getBeanDefinition(name).getFactoryBeanName())) {
            RootBeanDefinition definition = new RootBeanDefinition(AdoptingBeanPostProcessor.class);
            definition.setRole(BeanDefinition.ROLE_INFRASTRUCTURE);
            definition.setAutowireMode(RootBeanDefinition.AUTOWIRE_CONSTRUCTOR);
            BeanDefinitionRegistry registry = (BeanDefinitionRegistry) beanFactory;
            registry.removeBeanDefinition(name);
            registry.registerBeanDefinition(name, definition);
        }
    }

    /** Returns whether any pattern is configured. */
    public boolean isEnabled() {
        return !patterns.isEmpty();
    }

    /** Registers the adopted methods as jobs. Methods of beans created later are not adopted. */
    public synchronized void registerWith(DynamicScheduler scheduler) {
        registered = true;
        jobs.forEach(scheduler::registerJob);
        Set<String> names = annotationCounts.keySet();
        for (String pattern : patterns) {
            if (names.stream().noneMatch(job -> PatternMatchUtils.simpleMatch(pattern, job))) {
                String fix =
                        names.isEmpty() ? "Add @EnableScheduling." : NameSuggestions.formatSuggestion(pattern, names);
                logger.warn(
                        "The adopt-scheduled pattern " + Text.quote(pattern) + " matches no @Scheduled method. " + fix);
            }
        }
    }

    /** Returns the tasks of the adopted methods. */
    public List<TaskDefinition> getTasks() {
        return List.copyOf(tasks);
    }

    /** Adopts one annotation and returns true if its method matches a pattern and a task can behave identically. */
    synchronized boolean tryAdopt(ScheduledMethod method) {
        String job = method.getJobName();
        int annotationNumber = annotationCounts.merge(job, 1, Integer::sum);
        if (patterns.stream().noneMatch(pattern -> PatternMatchUtils.simpleMatch(pattern, job))) {
            return false;
        }
        try {
            method.validateAdoptable();
            Assert.isTrue(!registered, "its bean was created after start-up.");
            Assert.isTrue(
                    methods.computeIfAbsent(job, _ -> method.method()).equals(method.method()),
                    "another method of its bean has the same name.");
            TaskDefinition task = method.toTask(annotationNumber == 1 ? job : job + "-" + annotationNumber);
            task.validate();
            jobs.putIfAbsent(job, method.toJob());
            tasks.add(task);
            return true;
        } catch (IllegalArgumentException | InvalidTaskException ex) {
            if (rejectedJobs.add(job)) {
                logger.warn("@Scheduled method " + Text.quote(job) + " stays on the application's scheduler: "
                        + ex.getMessage());
            }
            return false;
        }
    }
}
