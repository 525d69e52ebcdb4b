package io.github.dynamicscheduler.sample.reports;

import io.github.dynamicscheduler.DynamicJob;
import org.springframework.stereotype.Component;

@Component
class Reports {

    @DynamicJob("report")
    void sendReport(String region) {
        System.out.println("Sending the report for " + region);
    }
}
