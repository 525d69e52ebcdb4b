package io.github.dynamicscheduler.boot.diagnostics;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.store.jdbc.StoreSetupException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.util.StringUtils;

/** Reports the scheduler's start-up failures as a description and an action. */
final class SchedulerFailureAnalyzer implements FailureAnalyzer {

    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        return switch (failure) {
            case InvalidConfigurationException ex -> new FailureAnalysis(ex.problem, ex.action, ex);
            case StoreSetupException ex -> new FailureAnalysis(ex.problem(), ex.action(), ex);
            case InvalidTaskException ex -> analyzeInvalidTask(ex);
            default -> failure.getCause() == null ? null : analyze(failure.getCause());
        };
    }

    private static FailureAnalysis analyzeInvalidTask(InvalidTaskException ex) {
        String message = String.valueOf(ex.getMessage());
        String description =
                message.substring(0, message.length() - ex.problem().length() - ": ".length());
        String otherProblems = Stream.of(ex.getSuppressed())
                .map(suppressed -> "\n\nAlso: " + suppressed.getMessage())
                .collect(Collectors.joining());
        return new FailureAnalysis(description + ".", StringUtils.capitalize(ex.problem()) + otherProblems, ex);
    }
}
