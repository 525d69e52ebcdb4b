package io.github.dynamicscheduler.boot.diagnostics;

import static io.github.dynamicscheduler.boot.TestApplications.createRunner;
import static io.github.dynamicscheduler.boot.TestApplications.prefixProperties;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.boot.DynamicSchedulerAutoConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;

class SchedulerFailureAnalyzerTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            tasks.noop.cron=0 0 25 * * *     | Task 'noop' has an invalid cron | 23
            tasks.a.job=nop                  | invalid job 'nop'               | Did you mean 'noop'?
            tasks.noop.corn=0 9 * * *        | unknown key              | Did you mean 'cron'?
            tasks.noop=0 9 * * *             | takes keys                      | give keys
            tasks.noop.timeout=30            | invalid timeout '30'            | a unit
            task.noop.cron=0 9 * * *         | dynamic.task.noop.cron          | Did you mean 'tasks'?
            sync-intervall=5s                | dynamic.sync-intervall          | Did you mean 'sync-interval'?
            web.enabeld=true                 | dynamic.web.enabeld             | Did you mean 'web.enabled'?
            jobs.noop.max-concurent=1        | max-concurent                   | Did you mean 'max-concurrent'?
            jobs.nop.max-concurrent=1        | 'nop'                           | Did you mean 'noop'?
            sync-interval=10                 | sync-interval' cannot be '10'   | a unit
            pool.size=0                      | pool.size' cannot be '0'        | at least 1
            jdbc.lease=5 ms                  | jdbc.lease' cannot be '5ms'     | 1s
            jobs.noop.max-concurrent=0       | max-concurrent' cannot be '0'   | at least 1
            zone=CST                         | zone' cannot be 'CST'           | no such time zone
            zone=Asia/Shangai                | dynamic.zone                    | Asia/Shanghai
            enabled=maybe                    | dynamic.enabled                 | true or false
            store=jdbc                       | needs a DataSource              | store=memory
            store=redis                      | dynamic.store                   | auto, memory, jdbc
            calendars.cn.weekdays=           | cn.weekdays                     | write none
            calendars.cn.weekdays=1-5        | cn.weekdays                     | MON-FRI
            calendars.cn.holidays=01/10/2027 | cn.holidays                     | year first
            """)
    void explainsInvalidProperty(String property, String description, String action) {
        assertAnalysisContains(createRunner().withPropertyValues(prefixProperties(property)), description, action);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            jdbc.initialize-schema=false     | dynamic_                        | initialize-schema
            jdbc.data-source=mian            | jdbc.data-source                | Did you mean 'main'?
            sources.a.sync-interval=5s       | sources.a.query' is missing     | Give a query
            sources.a.qeury=select 1         | sources.a.qeury                 | Did you mean 'query'?
            """)
    void explainsInvalidDatabaseProperty(String property, String description, String action) {
        assertAnalysisContains(
                withDataSource(createRunner(), "main").withPropertyValues(prefixProperties(property)),
                description,
                action);
    }

    @Test
    void explainsAnUnknownDefault() {
        assertAnalysisContains(
                withDataSource(createRunner(), "main")
                        .withPropertyValues(
                                prefixProperties("sources.a.query=select 1", "sources.a.defaults.timout=1s")),
                "sources.a.defaults.timout",
                "Did you mean 'timeout'?");
    }

    @Test
    void explainsSeveralDataSources() {
        assertAnalysisContains(
                withDataSource(withDataSource(createRunner(), "a"), "b"),
                "[a, b], and none is primary",
                "jdbc.data-source");
    }

    private static ApplicationContextRunner withDataSource(ApplicationContextRunner runner, String name) {
        return runner.withBean(
                name,
                org.springframework.jdbc.datasource.embedded.EmbeddedDatabase.class,
                () -> new EmbeddedDatabaseBuilder()
                        .generateUniqueName(true)
                        .setType(EmbeddedDatabaseType.H2)
                        .build(),
                definition -> definition.setDestroyMethodName("shutdown"));
    }

    private static void assertAnalysisContains(ApplicationContextRunner runner, String description, String action) {
        runner.withBean("noop", Job.class, () -> _ -> {}).run(context -> {
            FailureAnalysis analysis = new SchedulerFailureAnalyzer().analyze(context.getStartupFailure());
            assertThat(analysis.getDescription()).contains(description);
            assertThat(analysis.getAction()).contains(action);
        });
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void bootPrintsTheAnalysis(CapturedOutput output) {
        assertThatThrownBy(() -> new SpringApplicationBuilder(DynamicSchedulerAutoConfiguration.class)
                        .web(WebApplicationType.NONE)
                        .run("--spring.task.dynamic.zoen=UTC"))
                .hasStackTraceContaining("zoen");
        assertThat(output).contains("APPLICATION FAILED TO START", "Did you mean 'zone'?");
    }
}
