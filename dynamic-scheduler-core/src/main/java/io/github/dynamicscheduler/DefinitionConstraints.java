package io.github.dynamicscheduler;

import io.github.dynamicscheduler.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** Validates a definition in isolation. The registry checks whether its job and calendar exist. */
final class DefinitionConstraints {

    private static final int MAX_NAME_LENGTH = 200;
    private static final int MAX_PARAMS_LENGTH = 262_144;

    private DefinitionConstraints() {}

    static void checkDefinition(TaskDefinition task, DefinitionSettings settings) {
        String id = task.id();
        checkName(id, "id", id);
        if (!settings.errors().isEmpty()) {
            throw settings.errors().getFirst().toException(id);
        }
        checkName(id, "job", task.job());
        Schedules.checkSchedule(id, task.schedule());
        if (!task.params().isEmpty()) {
            checkParams(id, task.params());
        }
        if (!settings.values().isEmpty()) {
            settings.values().forEach((key, value) -> key.checkValue(id, value));
            checkCombination(id, task);
        }
    }

    private static void checkName(String id, String key, String name) {
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH || !Text.isPrintable(name)) {
            throw new InvalidTaskException(
                    id,
                    key,
                    name,
                    "use from 1 to " + MAX_NAME_LENGTH + " characters, with no line break or control character.");
        }
    }

    private static void checkParams(String id, Map<String, String> params) {
        long length = 0;
        for (Map.Entry<String, String> param : params.entrySet()) {
            checkName(id, "param name", param.getKey());
            length += param.getKey().length() + param.getValue().length();
            if (length > MAX_PARAMS_LENGTH) {
                throw new InvalidTaskException(
                        id,
                        "params",
                        null,
                        "together they exceed " + MAX_PARAMS_LENGTH + " characters. Pass a key to the data instead.");
            }
        }
    }

    /** Checks the constraints that involve more than one key. */
    private static void checkCombination(String id, TaskDefinition task) {
        Instant at = task.schedule() instanceof Schedule.Once once ? once.at() : null;
        if (at != null && task.initialDelay().isPresent()) {
            throw TaskKey.INITIAL_DELAY.createException(
                    id, task.initialDelay().get(), "a one-off has its time in 'at'. Remove one of them.");
        }
        Instant start = task.startAt().orElse(Instant.MIN);
        Instant end = task.endAt().orElse(Instant.MAX);
        if (end.isBefore(start)) {
            throw TaskKey.END_AT.createException(id, end, "it is before start-at. Move one of them.");
        }
        if (at != null && (at.isAfter(end) || at.isBefore(start))) {
            throw TaskKey.AT.createException(
                    id, at, "it is outside start-at and end-at, so it would never run. Remove those.");
        }
        if (task.window().isPresent() && task.timeout().isPresent()) {
            throw TaskKey.TIMEOUT.createException(
                    id, task.timeout().get(), "a window ends by itself. Remove the timeout.");
        }
        Duration jitter = task.jitter().orElse(Duration.ZERO);
        if (task.schedule() instanceof Schedule.FixedRate(Duration period) && jitter.compareTo(period) > 0) {
            throw TaskKey.JITTER.createException(
                    id, jitter, "runs would start out of order. Use at most the fixed-rate.");
        }
        if (task.window().filter(window -> jitter.compareTo(window) >= 0).isPresent()) {
            throw TaskKey.JITTER.createException(id, jitter, "the window could end before it opens. Use less.");
        }
    }
}
