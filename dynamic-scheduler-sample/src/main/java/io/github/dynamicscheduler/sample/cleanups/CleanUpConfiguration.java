package io.github.dynamicscheduler.sample.cleanups;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration
class CleanUpConfiguration {

    private static final Logger log = LoggerFactory.getLogger(CleanUpConfiguration.class);

    @Bean
    CleanUp oldCarts() {
        return (from, until) -> log.info("Clearing carts from {} until {}", from, until);
    }

    @Bean
    CleanUp oldUploads() {
        return (from, until) -> log.info("Clearing uploads from {} until {}", from, until);
    }
}
