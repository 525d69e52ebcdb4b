package io.github.dynamicscheduler.boot;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.WindowJob;
import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties;
import io.github.dynamicscheduler.boot.config.binding.MapProperties;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.ExecutableMode;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;

/** Registers the native-image hints that {@link DynamicJob} does not contribute. */
final class SchedulerRuntimeHints implements RuntimeHintsRegistrar {

    @Override
    public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
        Stream.of(Job.class, WindowJob.class, Runnable.class)
                .flatMap(type -> Stream.of(type.getMethods()))
                .forEach(method -> hints.reflection().registerMethod(method, ExecutableMode.INVOKE));
        new BindingReflectionHintsRegistrar()
                .registerReflectionHints(hints.reflection(), DynamicSchedulerProperties.class, MapProperties.class);
        // HostTransactionManager reads this property reflectively.
        for (String manager : List.of("JpaTransactionManager", "hibernate.HibernateTransactionManager")) {
            hints.reflection()
                    .registerTypeIfPresent(
                            classLoader,
                            "org.springframework.orm.jpa." + manager,
                            type -> type.withMethod("getDataSource", List.of(), ExecutableMode.INVOKE));
        }
        hints.resources().registerPattern("io/github/dynamicscheduler/store/jdbc/*.sql");
    }
}
