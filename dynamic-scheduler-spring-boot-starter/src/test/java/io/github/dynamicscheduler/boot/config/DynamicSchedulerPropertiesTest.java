package io.github.dynamicscheduler.boot.config;

import static io.github.dynamicscheduler.boot.TestApplications.createRunner;
import static io.github.dynamicscheduler.boot.TestApplications.createRunnerWithTestClock;
import static io.github.dynamicscheduler.boot.TestApplications.prefixProperties;
import static org.assertj.core.api.Assertions.assertThat;

import com.jayway.jsonpath.JsonPath;
import io.github.dynamicscheduler.CronDialect;
import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties.History;
import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties.Jdbc;
import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties.Pool;
import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties.Shutdown;
import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties.StoreType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.actuate.autoconfigure.context.properties.ConfigurationPropertiesReportEndpointAutoConfiguration;
import org.springframework.boot.actuate.context.properties.ConfigurationPropertiesReportEndpoint;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import tools.jackson.databind.json.JsonMapper;

class DynamicSchedulerPropertiesTest {

    private static final DynamicSchedulerProperties DEFAULTS = new DynamicSchedulerProperties(
            true,
            true,
            StoreType.AUTO,
            null,
            null,
            null,
            Duration.ofSeconds(10),
            Duration.ofMinutes(1),
            null,
            List.of(),
            new Pool(null),
            new Shutdown(null, null),
            new Jdbc(null, true, "dynamic_", Duration.ofSeconds(15), Duration.ofSeconds(1)),
            new History(Duration.ofDays(14), 1000));

    @Test
    void isInjectableAndUnsetPropertiesAreNullOrDefault() {
        createRunner()
                .withBean(InjectionTarget.class)
                .run(context -> assertThat(
                                context.getBean(InjectionTarget.class).properties())
                        .isEqualTo(DEFAULTS));
    }

    @Test
    void blankValuesAreUnset() {
        createRunner()
                .withPropertyValues(prefixProperties(
                        "auto-start=",
                        "zone=",
                        "dialect=",
                        "namespace=\u3000",
                        "pool.size=",
                        "jdbc.lease=",
                        "history="))
                .run(context -> assertThat(context)
                        .getBean(DynamicSchedulerProperties.class)
                        .isEqualTo(DEFAULTS));
    }

    @Test
    void bindsRelaxedNamesAndLenientValuesFromYamlAndEnvironmentVariables(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("application.yml"), """
                spring.task.dynamic:
                  enabled: yes
                  autoStart: 否
                  store: ＭＥＭＯＲＹ
                  namespace: 007
                  zone: asia/shanghai
                  dialect: Quartz
                  sync_interval: 1h 30m
                  overdue-after: 5 minutes
                  thread-name-prefix: ${prefix:worker-}
                  adopt-scheduled: a.*；b.*
                  pool-size: 010
                  shutdown: { await-termination: Y, await-termination-period: ３０秒 }
                  jdbc: { initialize-schema: off, table-prefix: my_, poll-interval: 9s }
                """);
        List<PropertySource<?>> yaml = new YamlPropertySourceLoader().load("file", new FileSystemResource(file));
        Map<String, Object> variables =
                Map.of("SPRING_TASK_DYNAMIC_JDBC_POLL_INTERVAL", "3s", "SPRING_TASK_DYNAMIC_HISTORY_MAXPERTASK", "５.0");
        DynamicSchedulerProperties expected = new DynamicSchedulerProperties(
                true,
                false,
                StoreType.MEMORY,
                "007",
                ZoneId.of("Asia/Shanghai"),
                CronDialect.QUARTZ,
                Duration.ofMinutes(90),
                Duration.ofMinutes(5),
                "worker-",
                List.of("a.*", "b.*"),
                new Pool(10),
                new Shutdown(true, Duration.ofSeconds(30)),
                new Jdbc(null, false, "my_", Duration.ofSeconds(15), Duration.ofSeconds(3)),
                new History(Duration.ofDays(14), 5));

        createRunner()
                .withInitializer(context -> {
                    MutablePropertySources sources = context.getEnvironment().getPropertySources();
                    yaml.forEach(sources::addLast);
                    sources.addFirst(new SystemEnvironmentPropertySource("variables", variables));
                })
                .run(context -> assertThat(context)
                        .getBean(DynamicSchedulerProperties.class)
                        .isEqualTo(expected));
    }

    @Test
    void doesNotChangeHowApplicationPropertiesBind() {
        ApplicationContextRunner runner = createRunner().withUserConfiguration(ShopConfiguration.class);

        runner.withPropertyValues("shop.timeout=250")
                .run(context -> assertThat(context.getBean(ShopProperties.class).timeout())
                        .hasMillis(250));
        runner.withPropertyValues("shop.timeout=5 minutes")
                .run(context -> assertThat(context).hasFailed());
    }

    @Test
    void configpropsShowsFixedPropertiesButNoTaskParamsOrSql() {
        createRunnerWithTestClock()
                .withConfiguration(AutoConfigurations.of(ConfigurationPropertiesReportEndpointAutoConfiguration.class))
                .withBean(DataSource.class, () -> new DriverManagerDataSource("jdbc:h2:mem:"))
                .withPropertyValues(
                        "management.endpoints.web.exposure.include=configprops",
                        "management.endpoint.configprops.show-values=always")
                .withPropertyValues(prefixProperties(
                        "zone=asia/tokyo",
                        "jdbc.lease=1m 30s",
                        "tasks.noop.params.token=s3cret",
                        "sources.table.query=select 's3cret' as id where false",
                        "sources.table.defaults.params.token=s3cret"))
                .run(context -> {
                    String json = JsonMapper.shared()
                            .writeValueAsString(context.getBean(ConfigurationPropertiesReportEndpoint.class)
                                    .configurationProperties());

                    List<Map<String, Object>> beans = JsonPath.read(json, "$..dynamicSchedulerProperties");
                    assertThat(beans.getFirst()).containsEntry("prefix", "spring.task.dynamic");
                    assertThat(JsonPath.<String>read(beans, "$[0].properties.zone"))
                            .isEqualTo("Asia/Tokyo");
                    assertThat(JsonPath.<String>read(beans, "$[0].properties.jdbc.lease"))
                            .isEqualTo("PT1M30S");
                    assertThat(json).doesNotContain("s3cret", "select");
                });
    }

    record InjectionTarget(DynamicSchedulerProperties properties) {}

    @ConfigurationProperties("shop")
    record ShopProperties(Duration timeout) {}

    @EnableConfigurationProperties(ShopProperties.class)
    static class ShopConfiguration {}
}
