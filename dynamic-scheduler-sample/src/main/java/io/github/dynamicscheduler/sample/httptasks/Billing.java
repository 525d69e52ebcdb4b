package io.github.dynamicscheduler.sample.httptasks;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.JobContext;
import org.springframework.stereotype.Component;

/** Jobs that requests refer to by their default names, {@code billing.invoice} and {@code billing.remind}. */
@Component
class Billing {

    @DynamicJob
    void invoice(String text, JobContext context) {
        context.log("Invoiced " + text);
    }

    @DynamicJob
    void remind(String text, JobContext context) {
        if (!text.contains("@")) {
            throw new IllegalArgumentException("A reminder needs an email address");
        }
        context.log("Reminded " + text);
    }
}
