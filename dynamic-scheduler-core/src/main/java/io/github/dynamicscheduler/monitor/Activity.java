package io.github.dynamicscheduler.monitor;

import io.github.dynamicscheduler.RunOutcome;
import java.time.Duration;
import java.time.Instant;

/**
 * The runs that ended with one outcome in one minute.
 *
 * @param minute the start of the minute
 * @param outcome the outcome
 * @param runs how many there were
 * @param meanLateness how long after they were due they started, on average; zero for those that did not start
 * @param maxLateness the longest such wait
 */
public record Activity(Instant minute, RunOutcome outcome, long runs, Duration meanLateness, Duration maxLateness) {}
