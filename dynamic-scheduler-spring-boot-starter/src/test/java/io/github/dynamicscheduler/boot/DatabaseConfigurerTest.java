package io.github.dynamicscheduler.boot;

import static io.github.dynamicscheduler.boot.TestApplications.createManualTask;
import static io.github.dynamicscheduler.boot.TestApplications.createRunner;
import static io.github.dynamicscheduler.boot.TestApplications.getRegistry;
import static io.github.dynamicscheduler.boot.TestApplications.getTaskStatus;
import static io.github.dynamicscheduler.boot.TestApplications.prefixProperties;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.github.dynamicscheduler.store.jdbc.TestDatabase;
import io.github.dynamicscheduler.store.memory.MemoryStore;
import java.time.Duration;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.flyway.autoconfigure.FlywayAutoConfiguration;
import org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.ApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.transaction.support.TransactionTemplate;

class DatabaseConfigurerTest {

    private final TestDatabase database = TestDatabase.create(TestDatabase.Kind.H2);
    private final ApplicationContextRunner runnerWithoutDataSource =
            createRunner().withBean("noop", Job.class, () -> _ -> {});
    private final ApplicationContextRunner runner = runnerWithoutDataSource.withBean("main", DataSource.class, () -> {
        HikariDataSource pool = database.createPool();
        pool.setAutoCommit(false);
        return pool;
    });

    @AfterEach
    void dropDatabase() {
        database.close();
    }

    @Test
    void tasksSurviveARestartWithAutoCommitOffAndOnlyInTheirApplication() {
        ApplicationContextRunner shop = runner.withPropertyValues("spring.application.name=shop");
        shop.run(context -> getRegistry(context).add(createManualTask("noop")));

        shop.run(context -> assertThat(getRegistry(context).find("noop")).isPresent());
        runner.withUserConfiguration(Main.class).run(context -> {
            assertThat(getStoreDescription(context)).contains(Main.class.getName());
            assertThat(getRegistry(context).find("noop")).isEmpty();
        });
    }

    @Test
    void changedCronAppliesAndPauseIsPreserved() {
        runner.withPropertyValues(prefixProperties("tasks.noop.cron=0 0 * * *"))
                .run(context -> getRegistry(context).pause("noop"));

        runner.withPropertyValues(prefixProperties("tasks.noop.cron=*/5 * * * *"))
                .run(context -> {
                    assertThat(getTaskStatus(context, "noop").state()).isEqualTo(TaskState.PAUSED);
                    assertThat(getTaskStatus(context, "noop").definition().toMap())
                            .containsEntry("cron", "*/5 * * * *");

                    TestPropertyValues.of(prefixProperties("tasks.noop.cron=0 1 * * *"))
                            .applyTo(context.getEnvironment());
                    getRegistry(context).refresh();
                    assertThat(getTaskStatus(context, "noop").definition().toMap())
                            .containsEntry("cron", "0 1 * * *");
                });
    }

    @Test
    void propertiesOrStoreBeanSelectStore() {
        runner.withPropertyValues(prefixProperties("store=Memory"))
                .run(context -> assertThat(getStoreDescription(context)).startsWith("memory"));
        runner.withBean(MemoryStore.class, MemoryStore::new)
                .run(context -> assertThat(getStoreDescription(context)).startsWith("memory"));
        runner.withBean("other", DataSource.class, SimpleDriverDataSource::new)
                .withPropertyValues(
                        prefixProperties("jdbc.data-source=main", "jdbc.table-prefix=my_", "namespace=billing"))
                .run(context -> assertThat(getStoreDescription(context)).contains("my_*", "'billing'"));
    }

    @Test
    void waitsForFlywayEvenWhenABeanAddsATaskEarly() {
        runner.withBean(TaskAddingBean.class)
                .withConfiguration(AutoConfigurations.of(FlywayAutoConfiguration.class))
                .withPropertyValues("spring.flyway.locations=classpath:flyway")
                .withPropertyValues(prefixProperties("sources.migrated.query=select id, job from migrated"))
                .run(context -> {
                    assertThat(getTaskStatus(context, "noop").source()).isEmpty();
                    assertThat(getTaskStatus(context, "from-flyway").source()).contains("migrated");
                });
    }

    @Test
    void joinsAJpaTransaction() {
        runner.withConfiguration(AutoConfigurations.of(HibernateJpaAutoConfiguration.class))
                .run(context -> {
                    TransactionTemplate transaction =
                            new TransactionTemplate(context.getBean(JpaTransactionManager.class));
                    transaction.executeWithoutResult(status -> {
                        getRegistry(context).add(createManualTask("noop"));
                        assertThat(getRegistry(context).find("noop")).isPresent();
                        status.setRollbackOnly();
                    });
                    assertThat(getRegistry(context).find("noop")).isEmpty();

                    transaction.executeWithoutResult(
                            status -> getRegistry(context).add(createManualTask("noop")));
                    assertThat(getRegistry(context).find("noop")).isPresent();
                });
    }

    @Test
    void adoptedMethodKeepsEditsAndIsNotRetiredOnRestart() {
        ApplicationContextRunner adopting =
                runner.withBean("cache", Cache.class).withPropertyValues(prefixProperties("adopt-scheduled=*"));
        adopting.run(context -> {
            getRegistry(context).reschedule("cache.refresh", Schedule.fixedRate(Duration.ofHours(2)));
            getRegistry(context).pause("cache.refresh");
        });

        adopting.withBean(StartupProbe.class).run(context -> {
            TaskStatus task = context.getBean(StartupProbe.class).observedTask.orElseThrow();
            assertThat(task.state()).isEqualTo(TaskState.PAUSED);
            assertThat(task.definition().schedule()).isEqualTo(Schedule.fixedRate(Duration.ofHours(2)));
        });
    }

    private static String getStoreDescription(ApplicationContext context) {
        return context.getBean(SchedulerMonitor.class).engine().store();
    }

    @SpringBootConfiguration
    static class Main {}

    /** Reads the task immediately after the scheduler's first sync, before Spring would schedule anything. */
    static class StartupProbe implements SmartLifecycle {
        @Autowired
        TaskRegistry registry;

        Optional<TaskStatus> observedTask;

        @Override
        public void start() {
            observedTask = registry.find("cache.refresh");
        }

        @Override
        public void stop() {}

        @Override
        public boolean isRunning() {
            return observedTask != null;
        }
    }

    static class TaskAddingBean {
        TaskAddingBean(TaskRegistry registry) {
            registry.add(createManualTask("noop"));
        }
    }

    @EnableScheduling
    static class Cache {
        @Scheduled(cron = "0 0 3 * * *")
        void refresh() {}
    }
}
