package io.github.dynamicscheduler.sample.crontable;

import io.github.dynamicscheduler.DynamicJob;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The beans that {@code task_key} refers to. A row can refer only to a bean that is registered as a job. */
final class CronTableJobs {

    private static final Logger log = LoggerFactory.getLogger(CronTableJobs.class);

    private CronTableJobs() {}

    @DynamicJob
    @Component("updatePrices")
    static class UpdatePrices implements Runnable {
        @Override
        public void run() {
            log.info("Updating prices");
        }
    }

    @DynamicJob
    @Component("sendNewsletter")
    static class SendNewsletter implements Runnable {
        @Override
        public void run() {
            log.info("Sending the newsletter");
        }
    }

    @DynamicJob
    @Component("pollSuppliers")
    static class PollSuppliers implements Runnable {
        @Override
        public void run() {
            log.info("Polling suppliers");
        }
    }
}
