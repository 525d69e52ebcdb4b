package io.github.dynamicscheduler.engine.support;

import io.github.dynamicscheduler.text.Text;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.NestedExceptionUtils;

/** Formats an exception for the history, truncated so that each cause keeps a share of the length. */
public final class StackTraces {

    private static final int MAX_LENGTH = 16_000;
    private static final int MAX_MESSAGE = 2_000;
    private static final int MAX_CAUSES = 8;

    private StackTraces() {}

    public static String formatTrace(Throwable thrown) {
        try {
            List<Throwable> chain = Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                    .limit(MAX_CAUSES)
                    .toList();
            String separator = "\nCaused by: ";
            int lengthPerCause = MAX_LENGTH / chain.size() - separator.length();
            return chain.stream()
                    .map(cause -> Text.toStorable(formatCause(cause), lengthPerCause))
                    .collect(Collectors.joining(separator));
        } catch (Throwable _) {
            return Text.toSingleLine(thrown.getClass().getName());
        }
    }

    /** Returns the root cause on one line. */
    public static String formatSummary(Throwable thrown) {
        return Text.toStorable(Text.toSingleLine(NestedExceptionUtils.getMostSpecificCause(thrown), 500), 1_000);
    }

    private static String formatCause(Throwable cause) {
        return Stream.of(cause.getStackTrace())
                .limit(200)
                .map(frame -> "\n\tat " + frame)
                .collect(Collectors.joining("", Text.toStorable(String.valueOf(cause), MAX_MESSAGE), ""));
    }
}
