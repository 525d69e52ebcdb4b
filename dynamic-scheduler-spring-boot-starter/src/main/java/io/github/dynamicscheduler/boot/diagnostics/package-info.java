/** Reports start-up failures with their cause and fix. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.boot.diagnostics;

import org.jspecify.annotations.NullMarked;
