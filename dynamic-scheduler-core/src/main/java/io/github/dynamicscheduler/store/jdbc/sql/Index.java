package io.github.dynamicscheduler.store.jdbc.sql;

import org.jspecify.annotations.Nullable;

/**
 * An index that a query must read its table through.
 *
 * @param tableName the qualified name of the table
 * @param name the name of the index, or null for the primary key
 */
public record Index(String tableName, @Nullable String name) {}
