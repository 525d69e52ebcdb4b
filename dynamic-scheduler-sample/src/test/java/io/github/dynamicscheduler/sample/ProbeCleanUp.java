package io.github.dynamicscheduler.sample;

import io.github.dynamicscheduler.sample.cleanups.CleanUp;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.springframework.beans.factory.BeanRegistrar;
import org.springframework.beans.factory.BeanRegistry;
import org.springframework.core.env.Environment;

/** A clean-up that records its calls and runs the {@code action} that a test sets. */
public final class ProbeCleanUp implements CleanUp {

    public final List<List<LocalDate>> calls = new CopyOnWriteArrayList<>();
    public volatile Runnable action = () -> {};

    @Override
    public void cleanDateRange(LocalDate from, LocalDate until) {
        calls.add(List.of(from, until));
        action.run();
    }

    static final class Registrar implements BeanRegistrar {

        @Override
        public void register(BeanRegistry registry, Environment environment) {
            IntStream.rangeClosed(1, 5).forEach(number -> registry.registerBean("probe" + number, ProbeCleanUp.class));
        }
    }
}
