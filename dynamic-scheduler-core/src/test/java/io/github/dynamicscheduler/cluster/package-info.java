/** Tests of several schedulers in one JVM that share a database: H2, and each configured server. */
package io.github.dynamicscheduler.cluster;
