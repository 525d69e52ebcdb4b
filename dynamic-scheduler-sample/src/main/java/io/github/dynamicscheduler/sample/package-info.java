/** An application with one package for each use case of the scheduler. Their tasks are in {@code application.yml}. */
@NullMarked
package io.github.dynamicscheduler.sample;

import org.jspecify.annotations.NullMarked;
