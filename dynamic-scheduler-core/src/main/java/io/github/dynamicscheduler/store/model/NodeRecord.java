package io.github.dynamicscheduler.store.model;

import java.util.Set;

/**
 * A running instance.
 *
 * @param id its name, which is new at each start, up to 100 characters
 * @param startedAt when it started
 * @param expiresAt when its lease ends
 * @param version a hash, up to 64 characters, of its jobs, sources and declared tasks
 * @param versionSince when a node with that hash first appeared
 * @param jobs the jobs that it can run
 * @param sources the sources that it can read
 */
public record NodeRecord(
        String id,
        long startedAt,
        long expiresAt,
        String version,
        long versionSince,
        Set<String> jobs,
        Set<String> sources) {}
