package io.github.dynamicscheduler.boot;

import static io.github.dynamicscheduler.boot.TestApplications.createRunner;
import static io.github.dynamicscheduler.boot.TestApplications.getRegistry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskSourceException;
import io.github.dynamicscheduler.WritableTaskSource;
import io.github.dynamicscheduler.store.jdbc.TestDatabase;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.PersistenceContext;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration;
import org.springframework.boot.persistence.autoconfigure.EntityScan;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.transaction.autoconfigure.TransactionAutoConfiguration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** A writable source that saves through JPA, edited outside any caller's transaction. */
@ParameterizedClass
@MethodSource("io.github.dynamicscheduler.store.jdbc.TestDatabase#getAvailableKinds")
class JpaTaskSourceTest {

    private final TestDatabase database;
    private final HikariDataSource pool;

    JpaTaskSourceTest(TestDatabase.Kind kind) {
        database = TestDatabase.create(kind);
        database.execute("create table task_row (id varchar(20) primary key, cron varchar(20))");
        database.execute("insert into task_row values ('report', '@daily'), ('other', '@daily')");
        pool = database.createPool();
        pool.setAutoCommit(false);
        pool.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
    }

    @AfterEach
    void dropDatabase() {
        database.close();
    }

    @Test
    void jdbcLoadSeesEachJpaWrite() {
        createHost(JdbcLoadingSource.class).run(context -> {
            TaskRegistry registry = getRegistry(context);

            registry.add(TaskDefinition.of("added", "noop", Schedule.cron("@weekly")), "rows");
            registry.reschedule("report", Schedule.cron("@hourly"));
            assertThat(registry.remove("other")).isTrue();
            assertThatThrownBy(() -> registry.reschedule("report", Schedule.cron("0 0 1,2,3,4,5,6,7,8,9 * * *")))
                    .isInstanceOf(TaskSourceException.class)
                    .hasMessageContaining("could not save");

            assertThat(readCrons()).containsExactly("@weekly", "@hourly");
            assertThat(registry.find("report").orElseThrow().definition().toMap())
                    .containsEntry("cron", "@hourly");
        });
    }

    @Test
    void jpaLoadSeesWriteOfASeparateTransaction() {
        createHost(SeparateTransactionSource.class).run(context -> {
            getRegistry(context).reschedule("report", Schedule.cron("@hourly"));

            assertThat(readCrons()).containsExactly("@daily", "@hourly");
        });
    }

    @Test
    void editNeitherCommitsNorDetachesEntitiesOfAnOpenInViewRequest() {
        createHost(JpaSource.class).run(context -> {
            EntityManagerFactory factory = context.getBean(EntityManagerFactory.class);
            try (EntityManager request = factory.createEntityManager()) {
                TransactionSynchronizationManager.bindResource(factory, new EntityManagerHolder(request));
                TaskRow unsaved = request.find(TaskRow.class, "other");
                unsaved.cron = "@yearly";

                getRegistry(context).reschedule("report", Schedule.cron("@hourly"));
                assertThatThrownBy(() -> getRegistry(context).reschedule("report", Schedule.cron("invalid")))
                        .isInstanceOf(InvalidTaskException.class);

                assertThat(request.contains(unsaved)).isTrue();
                assertThat(readCrons()).containsExactly("@daily", "@hourly");
            } finally {
                TransactionSynchronizationManager.unbindResource(factory);
            }
        });
    }

    private ApplicationContextRunner createHost(Class<? extends JpaSource> sourceType) {
        return createRunner()
                .withConfiguration(
                        AutoConfigurations.of(HibernateJpaAutoConfiguration.class, TransactionAutoConfiguration.class))
                .withUserConfiguration(Entities.class)
                .withPropertyValues("spring.jpa.hibernate.ddl-auto=none")
                .withBean(DataSource.class, () -> pool)
                .withBean("noop", Job.class, () -> _ -> {})
                .withBean("rows", sourceType);
    }

    /** Returns the committed crons, in order of id. */
    private List<String> readCrons() {
        return new JdbcTemplate(pool).queryForList("select cron from task_row order by id", String.class);
    }

    @EntityScan(basePackageClasses = TaskRow.class)
    static class Entities {}

    @Entity(name = "task_row")
    static class TaskRow {
        @Id
        String id;

        String cron;
    }

    static class JpaSource implements WritableTaskSource {

        @PersistenceContext
        private EntityManager entityManager;

        @Override
        public List<TaskDefinition> load() {
            return entityManager.createQuery("from task_row", TaskRow.class).getResultList().stream()
                    .map(row -> TaskDefinition.of(row.id, "noop", Schedule.cron(row.cron)))
                    .toList();
        }

        @Override
        @Transactional
        public void save(TaskDefinition task) {
            TaskRow row = new TaskRow();
            row.id = task.id();
            row.cron = (String) task.toMap().get("cron");
            entityManager.merge(row);
        }

        @Override
        @Transactional
        public void delete(String id) {
            entityManager.remove(entityManager.find(TaskRow.class, id));
        }
    }

    static class JdbcLoadingSource extends JpaSource {

        private final JdbcTemplate jdbc;

        JdbcLoadingSource(DataSource dataSource) {
            this.jdbc = new JdbcTemplate(dataSource);
        }

        @Override
        public List<TaskDefinition> load() {
            return jdbc.query(
                    "select id, cron from task_row",
                    (row, _) -> TaskDefinition.of(row.getString(1), "noop", Schedule.cron(row.getString(2))));
        }
    }

    static class SeparateTransactionSource extends JpaSource {

        @Override
        @Transactional(propagation = Propagation.REQUIRES_NEW)
        public void save(TaskDefinition task) {
            super.save(task);
        }
    }
}
