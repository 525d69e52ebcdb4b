/** Membership among the nodes that share a store: leases, live nodes and claim recovery. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.engine.cluster;

import org.jspecify.annotations.NullMarked;
