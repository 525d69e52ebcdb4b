package io.github.dynamicscheduler.sample.customers;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class CustomerReportController {

    private final TaskRegistry registry;

    CustomerReportController(TaskRegistry registry) {
        this.registry = registry;
    }

    /** Creates or replaces any number of schedules. If one is invalid, none is stored. */
    @PutMapping("/customer-reports")
    void putSubscriptions(@RequestBody List<Subscription> subscriptions) {
        registry.putAll(subscriptions.stream().map(Subscription::toTask).toList());
    }

    @DynamicJob("customerReports.send")
    void sendReport(JobContext context) {
        LocalDate date = LocalDate.ofInstant(context.scheduledAt(), context.zone());
        context.log("Sent the report of " + date + " to customer "
                + context.params().get("customer"));
    }

    record Subscription(long customer, String cron, ZoneId zone) {

        TaskDefinition toTask() {
            return TaskDefinition.of("customer-" + customer, "customerReports.send", Schedule.cron(cron, zone))
                    .withParam("customer", customer)
                    .withJitter(Duration.ofMinutes(5));
        }
    }
}
