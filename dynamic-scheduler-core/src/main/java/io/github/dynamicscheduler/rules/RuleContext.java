package io.github.dynamicscheduler.rules;

import io.github.dynamicscheduler.WorkCalendar;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * The inputs of a rule besides its task.
 *
 * @param now the current time
 * @param node the id of the node that applies the rule
 * @param startedAt when that node started
 * @param activeSince since when it has dispatched without interruption; an earlier due time fell in downtime
 * @param calendars its calendars, by name
 * @param idGenerator supplies increasing ids for runs and claims
 */
public record RuleContext(
        long now,
        String node,
        long startedAt,
        long activeSince,
        Map<String, WorkCalendar> calendars,
        LongSupplier idGenerator) {

    public long generateId() {
        return idGenerator.getAsLong();
    }
}
