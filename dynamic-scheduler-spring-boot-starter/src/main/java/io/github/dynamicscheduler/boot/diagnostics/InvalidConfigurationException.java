package io.github.dynamicscheduler.boot.diagnostics;

import io.github.dynamicscheduler.text.Text;
import java.io.Serial;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Thrown at start-up for an invalid property or job bean. */
public final class InvalidConfigurationException extends RuntimeException {

    @Serial
    private static final long serialVersionUID = 1;

    final String problem;
    final String action;

    /** Creates an exception with the description and the action of its failure analysis. */
    public InvalidConfigurationException(String problem, String action) {
        super(problem + " " + action);
        this.problem = problem;
        this.action = action;
    }

    /** Reports a property. {@code problem} completes the sentence that starts with its name. */
    public static InvalidConfigurationException forProperty(String name, String problem, String action) {
        return new InvalidConfigurationException("The property " + Text.quote(name) + " " + problem, action);
    }

    /** Reports a rejected value of a property. */
    public static InvalidConfigurationException forValue(String name, Object value, @Nullable String fix) {
        return forProperty(name, "cannot be " + Text.quote(value) + ".", StringUtils.capitalize(String.valueOf(fix)));
    }
}
