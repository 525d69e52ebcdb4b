/**
 * Compares the scheduler with its peers. {@code Suite} lists the scenarios, {@code Benchmarks} forks a JVM for each
 * scenario and peer, and in it {@code ForkRunner} runs the cases against a {@code SchedulerAdapter}.
 */
@NullMarked
package io.github.dynamicscheduler.benchmarks;

import org.jspecify.annotations.NullMarked;
