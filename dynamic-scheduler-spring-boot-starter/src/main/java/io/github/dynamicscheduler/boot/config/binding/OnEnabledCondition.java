package io.github.dynamicscheduler.boot.config.binding;

import static io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties.PREFIX;

import io.github.dynamicscheduler.text.Values;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Matches on a boolean property. Boot's condition would treat {@code yes} or a typo as false. */
public abstract class OnEnabledCondition extends SpringBootCondition {

    private final String key;
    private final boolean enabledByDefault;

    private OnEnabledCondition(String key, boolean enabledByDefault) {
        this.key = key;
        this.enabledByDefault = enabledByDefault;
    }

    @Override
    public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
        String name = PREFIX + "." + key;
        Map<String, String> values = Map.of(key, context.getEnvironment().getProperty(name, ""));
        boolean enabled =
                new PropertyGroup(PREFIX, values).get(key, Values::parseBoolean).orElse(enabledByDefault);
        return new ConditionOutcome(enabled, name + " is " + enabled);
    }

    /** Matches unless the scheduler is disabled. */
    public static final class Scheduler extends OnEnabledCondition {

        Scheduler() {
            super("enabled", true);
        }
    }

    /** Matches if the dashboard and REST API are enabled. */
    public static final class Web extends OnEnabledCondition {

        Web() {
            super("web.enabled", false);
        }
    }
}
