package io.github.dynamicscheduler.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.store.jdbc.JdbcStore;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;

class PlainSpringTest {

    @Test
    void runsWithoutBoot() {
        try (AnnotationConfigApplicationContext context =
                new AnnotationConfigApplicationContext(DataSourceConfiguration.class, SchedulerConfiguration.class)) {
            assertThat(context.getBean(TaskRegistry.class).runNow("yearly"))
                    .succeedsWithin(Duration.ofSeconds(60))
                    .satisfies(run -> assertThat(run.log()).containsExactly("Hello"));
        }
    }

    @Configuration
    static class SchedulerConfiguration {

        @Bean
        DynamicScheduler scheduler(DataSource dataSource) {
            return DynamicScheduler.builder()
                    .store(JdbcStore.builder(dataSource).namespace("shop").build())
                    .job("greet", context -> context.log("Hello"))
                    .source("code", () -> List.of(TaskDefinition.of("yearly", "greet", Schedule.cron("@yearly"))))
                    .build();
        }
    }

    @Configuration
    static class DataSourceConfiguration {

        @Bean
        DataSource dataSource() {
            return new EmbeddedDatabaseBuilder()
                    .setType(EmbeddedDatabaseType.H2)
                    .generateUniqueName(true)
                    .build();
        }
    }
}
