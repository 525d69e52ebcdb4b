package io.github.dynamicscheduler.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.sample.alerts.AlertSender;
import io.github.dynamicscheduler.sample.existing.WarehouseClient;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.webmvc.test.autoconfigure.AutoConfigureMockMvc;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.test.web.servlet.assertj.MvcTestResult;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs the whole sample on the system clock and an H2 database. All subclasses share one context. */
@SpringBootTest(
        properties = {
            "spring.datasource.url=jdbc:h2:mem:running",
            "spring.task.dynamic.overdue-after=1s",
            "spring.task.dynamic.tasks.reindex.enabled=false",
            "spring.security.user.password=secret",
            "sample.data=target/test-data/running"
        })
@AutoConfigureMockMvc
@Import(ProbeCleanUp.Registrar.class)
public abstract class AbstractSystemClockTest {

    /** An upper bound for waits, which only a failing test reaches. */
    protected static final Duration TIMEOUT = Duration.ofSeconds(60);

    @Autowired
    protected TaskRegistry registry;

    @Autowired
    protected JdbcClient jdbc;

    @Autowired
    protected TransactionTemplate transaction;

    @Autowired
    protected MockMvcTester mvc;

    @MockitoBean
    protected AlertSender alertSender;

    @MockitoBean
    protected WarehouseClient warehouse;

    protected MvcTestResult sendRequest(String method, String uri) {
        return sendRequest(method, uri, "");
    }

    protected MvcTestResult sendRequest(String method, String uri, String json) {
        return AdminRequests.sendRequest(mvc, method, uri, json);
    }

    protected TaskStatus getTaskStatus(String id) {
        return registry.find(id).orElseThrow();
    }

    protected TaskRun runTaskAndWait(String id) {
        return registry.runNow(id)
                .orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    protected void awaitSuccess(String id) {
        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(registry.history(id, 100))
                        .extracting(TaskRun::outcome)
                        .contains(RunOutcome.SUCCEEDED));
    }
}
