/**
 * Verifies the guarantees under fault injection. A {@code ProcessCluster} of child JVMs, each a
 * {@code NodeApplication}, runs a {@code TaskPlan} while each {@code Fault} is injected. The jobs report their calls to
 * a {@code RunLog}, which the {@code Checker} compares with the plan. Run by {@code .ci/faults} and {@code .ci/soak}.
 */
package io.github.dynamicscheduler.faults;
