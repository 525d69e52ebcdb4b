/** The Actuator endpoint, the health indicator and the Micrometer meters. */
@NullMarked
package io.github.dynamicscheduler.boot.actuate;

import org.jspecify.annotations.NullMarked;
