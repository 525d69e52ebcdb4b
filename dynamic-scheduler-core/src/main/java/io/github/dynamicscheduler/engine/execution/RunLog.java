package io.github.dynamicscheduler.engine.execution;

import io.github.dynamicscheduler.text.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** The latest lines of a run's log. Not thread-safe. */
final class RunLog {

    private static final int MAX_LINE_LENGTH = 2_000;
    private static final int MAX_LENGTH = 15_900;

    private final Deque<String> lines = new ArrayDeque<>();
    private int length;
    private long droppedCount;

    void addLine(String text) {
        String storable = Text.toStorable(text, MAX_LINE_LENGTH);
        for (String line : storable.isEmpty() ? List.of("") : storable.lines().toList()) {
            lines.add(line);
            length += line.length() + 1;
        }
        for (; length > MAX_LENGTH; droppedCount++) {
            length -= lines.remove().length() + 1;
        }
    }

    List<String> getLines() {
        return Stream.concat(
                        droppedCount == 0 ? Stream.empty() : Stream.of("[" + droppedCount + " earlier lines cut]"),
                        lines.stream())
                .toList();
    }
}
