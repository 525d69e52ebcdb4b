package io.github.dynamicscheduler.sample.httptasks;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskDefinition;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The request body for a task. Values stay strings, so that the registry parses them and reports invalid ones. */
record TaskForm(
        String bean,
        String method,
        @Nullable String param,
        @Nullable String mode,
        @Nullable String cron,
        @Nullable String time,
        @Nullable String period,
        @Nullable String unit,
        @Nullable Boolean later) {

    TaskDefinition toTask(String id) {
        Map<String, @Nullable Object> keys = new HashMap<>();
        switch (String.valueOf(mode).strip().toLowerCase(Locale.ROOT).replace('_', '-')) {
            case "cron" -> keys.put("cron", cron);
            case "once" -> keys.put("at", time);
            case "fixed-rate" -> keys.put("fixed-rate", period + " " + unit);
            case "fixed-delay" -> {
                keys.put("fixed-delay", period + " " + unit);
                keys.put("start-at", time);
            }
            default -> throw new InvalidTaskException(id, "mode", mode, "use cron, once, fixed-rate or fixed-delay.");
        }
        return TaskDefinition.fromMap(id, keys)
                .withJob(bean + "." + method)
                .withParam("text", param)
                .withEnabled(!Boolean.TRUE.equals(later));
    }
}
