/**
 * The store in a relational database, which any number of instances share. Needs spring-jdbc.
 *
 * <p>This package has the repositories and the schema. {@code connection} runs their statements, which
 * {@code dialect} builds from the parts in {@code sql}. Each of the four packages uses only those named after it.
 */
@NullMarked
package io.github.dynamicscheduler.store.jdbc;

import org.jspecify.annotations.NullMarked;
