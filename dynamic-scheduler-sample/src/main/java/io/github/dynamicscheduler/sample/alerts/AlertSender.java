package io.github.dynamicscheduler.sample.alerts;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Stub for an email, chat or paging integration. */
@Component
public class AlertSender {

    private static final Logger log = LoggerFactory.getLogger(AlertSender.class);

    public void sendAlert(String message) {
        log.warn("ALERT: {}", message);
    }
}
