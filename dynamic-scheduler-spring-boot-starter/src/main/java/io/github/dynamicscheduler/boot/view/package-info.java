/** Request parsing and JSON rendering for the REST API and the Actuator endpoint. Internal to the library. */
@NullMarked
package io.github.dynamicscheduler.boot.view;

import org.jspecify.annotations.NullMarked;
