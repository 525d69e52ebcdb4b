package io.github.dynamicscheduler.boot.config;

import io.github.dynamicscheduler.CronDialect;
import io.github.dynamicscheduler.Misfire;
import io.github.dynamicscheduler.OnCrash;
import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskScope;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;

/**
 * Describes the task keys to IDEs, and has no effect at run time. {@link TaskDefinition#getKeyNames()} defines them.
 *
 * @param job Name of the job. By default the task's id.
 * @param description What the task is for.
 * @param enabled Whether the task runs on its schedule. By default true.
 * @param params Text values that the job receives.
 * @param cron Cron expression.
 * @param fixedRate Time from one start to the next.
 * @param fixedDelay Time from one run's end to the next start.
 * @param at Date and time of a one-off.
 * @param zone Time zone. By default the scheduler's.
 * @param dialect Dialect of the cron expression. By default the scheduler's.
 * @param initialDelay Wait before the first run.
 * @param startAt Date and time before which the task does not fire.
 * @param endAt Date and time after which the task does not fire.
 * @param jitter Longest random delay of each run.
 * @param calendar Name of the calendar on whose working days the task fires.
 * @param scope Whether one instance runs the task, or each. By default one.
 * @param runOnStartup Whether the task also runs when an instance is ready. By default false.
 * @param window How long a WindowJob stays open.
 * @param overlap What happens when a run is due during another. By default skip.
 * @param misfire What happens to times that passed during downtime. By default run-once.
 * @param maxLateness How late a run may start before it is missed.
 * @param timeout How long an attempt may take.
 * @param maxAttempts How often a failing run is tried. By default once.
 * @param backoff Wait before the first retry. By default 10s.
 * @param onCrash What happens to a run whose instance died. By default rerun.
 */
public record TaskProperties(
        String job,
        String description,
        Boolean enabled,
        Map<String, String> params,
        String cron,
        Duration fixedRate,
        Duration fixedDelay,
        String at,
        ZoneId zone,
        CronDialect dialect,
        Duration initialDelay,
        String startAt,
        String endAt,
        Duration jitter,
        String calendar,
        TaskScope scope,
        Boolean runOnStartup,
        Duration window,
        Overlap overlap,
        Misfire misfire,
        Duration maxLateness,
        Duration timeout,
        Integer maxAttempts,
        Duration backoff,
        OnCrash onCrash) {}
