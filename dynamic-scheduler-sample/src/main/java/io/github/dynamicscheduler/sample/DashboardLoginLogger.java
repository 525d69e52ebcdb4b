package io.github.dynamicscheduler.sample;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.security.autoconfigure.SecurityProperties;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Logs the dashboard's URL and credentials at start-up. */
@Component
class DashboardLoginLogger {

    private static final Logger log = LoggerFactory.getLogger(DashboardLoginLogger.class);

    private final Environment environment;
    private final SecurityProperties.User user;

    DashboardLoginLogger(Environment environment, SecurityProperties security) {
        this.environment = environment;
        this.user = security.getUser();
    }

    @EventListener(ApplicationReadyEvent.class)
    void logDashboardLogin() {
        log.info(
                """
                The sample is running. Ctrl-C stops it.

                    Dashboard  http://localhost:{}/scheduler/
                    User       {}
                    Password   {}
                """,
                environment.getProperty("local.server.port"),
                user.getName(),
                user.isPasswordGenerated() ? user.getPassword() : "as set in spring.security.user.password");
    }
}
