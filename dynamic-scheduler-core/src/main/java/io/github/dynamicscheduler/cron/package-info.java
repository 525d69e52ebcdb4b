/**
 * Parses Unix, Spring and Quartz cron expressions and computes their next fire time in a zone. Depends on no other
 * package of the project. Internal to the library.
 */
@NullMarked
package io.github.dynamicscheduler.cron;

import org.jspecify.annotations.NullMarked;
