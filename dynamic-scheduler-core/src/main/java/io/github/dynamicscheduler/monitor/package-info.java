/** What operators see of the scheduler as a whole. The dashboard, health indicator and metrics read it. */
@NullMarked
package io.github.dynamicscheduler.monitor;

import org.jspecify.annotations.NullMarked;
