/** The REST API and the dashboard, served by Spring MVC on the application's port. */
@NullMarked
package io.github.dynamicscheduler.boot.web;

import org.jspecify.annotations.NullMarked;
