package io.github.dynamicscheduler.boot.jobs;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.text.Text;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.springframework.util.StringValueResolver;

/** Converts the attributes of a {@link DynamicJob} annotation to a task definition. */
final class AnnotatedTask {

    private final String name;
    private final DynamicJob annotation;
    private final StringValueResolver placeholders;
    private final Map<String, String> resolvedValues = new ConcurrentHashMap<>();

    AnnotatedTask(String name, DynamicJob annotation, StringValueResolver placeholders) {
        this.name = name;
        this.annotation = annotation;
        this.placeholders = placeholders;
    }

    /** Returns the task with the current placeholder values, or empty if the annotation declares none. */
    Optional<TaskDefinition> toDefinition() {
        Map<String, Object> keys = new LinkedHashMap<>();
        resolveText(annotation.cron()).ifPresent(cron -> keys.put("cron", cron));
        resolveDuration(annotation.fixedRate()).ifPresent(rate -> keys.put("fixed-rate", rate));
        resolveDuration(annotation.fixedDelay()).ifPresent(delay -> keys.put("fixed-delay", delay));
        boolean declared = !keys.isEmpty() || annotation.runOnStartup();
        resolveText(annotation.zone()).ifPresent(zone -> keys.put("zone", zone));
        resolveDuration(annotation.initialDelay()).ifPresent(delay -> keys.put("initial-delay", delay));
        if (!declared && !keys.isEmpty()) {
            String problem = "zone and initialDelay need a schedule. Add cron, fixedRate or fixedDelay.";
            throw new InvalidTaskException(name, "@DynamicJob", null, problem);
        }
        keys.put("run-on-startup", annotation.runOnStartup());
        return declared ? Optional.of(TaskDefinition.fromMap(name, keys)) : Optional.empty();
    }

    /** A number without a unit is in milliseconds, as in {@code @Scheduled}. */
    private Optional<String> resolveDuration(String attribute) {
        return resolveText(attribute).map(text -> Text.normalizeWidth(text).matches("-?\\d+") ? text + "ms" : text);
    }

    /** Random placeholders and SpEL expressions are resolved once, or the task could change at every sync. */
    private Optional<String> resolveText(String attribute) {
        UnaryOperator<String> resolver = text -> Objects.toString(placeholders.resolveStringValue(text), "");
        if (attribute.contains("${random.") || attribute.contains("#{")) {
            return Optional.of(resolvedValues.computeIfAbsent(attribute, resolver));
        }
        return attribute.isEmpty() ? Optional.empty() : Optional.of(resolver.apply(attribute));
    }
}
