package io.github.dynamicscheduler.benchmarks;

import java.util.function.Consumer;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** A Boot application with the auto-configuration on its class path, and the beans that the caller registers. */
@EnableAutoConfiguration(exclude = DataSourceAutoConfiguration.class)
class BenchmarkApplication {

    static ConfigurableApplicationContext run(Consumer<GenericApplicationContext> initializer, String... properties) {
        return new SpringApplicationBuilder(BenchmarkApplication.class)
                .properties("spring.application.name=benchmarks", "spring.main.banner-mode=off")
                .properties("server.address=127.0.0.1", "server.port=0")
                .properties(properties)
                .initializers(context -> initializer.accept((GenericApplicationContext) context))
                .run();
    }
}
