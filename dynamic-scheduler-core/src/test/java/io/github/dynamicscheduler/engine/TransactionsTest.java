package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.TaskStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Changes under a transaction that the store cannot join. */
class TransactionsTest extends EngineFixture {

    private final DataSourceTransactionManager transactionManager =
            new DataSourceTransactionManager(new DriverManagerDataSource("jdbc:h2:mem:"));

    private void runInTransaction(int propagation, boolean commit, Runnable work) {
        TransactionTemplate template = new TransactionTemplate(transactionManager);
        template.setPropagationBehavior(propagation);
        template.executeWithoutResult(status -> {
            work.run();
            if (!commit) {
                status.setRollbackOnly();
            }
        });
    }

    private void runInTransaction(boolean commit, Runnable work) {
        runInTransaction(TransactionDefinition.PROPAGATION_REQUIRED, commit, work);
    }

    @BeforeEach
    void setUp() {
        startScheduler();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void editsSeeUncommittedEditsAndApplyOnlyAfterCommit(boolean commit) {
        runInTransaction(commit, () -> {
            registry.add(createTask("t", "ok", "cron=0 * * * * *"));
            assertThat(registry.pause("t").state()).isEqualTo(TaskState.PAUSED);
            assertThatThrownBy(() -> registry.add(createTask("t", "ok", ""))).isInstanceOf(TaskConflictException.class);
            assertThat(store.getTaskStore().findTask("t")).isNull();
        });

        assertThat(registry.find("t").map(TaskStatus::state))
                .isEqualTo(Optional.of(TaskState.PAUSED).filter(state -> commit));
    }

    @Test
    void innerTransactionsRollBackIndependently() {
        runInTransaction(true, () -> {
            runInTransaction(
                    TransactionDefinition.PROPAGATION_NESTED, false, () -> registry.add(createTask("first", "ok", "")));
            registry.add(createTask("kept", "ok", ""));
            runInTransaction(TransactionDefinition.PROPAGATION_NESTED, false, () -> registry.remove("kept"));
            runInTransaction(
                    TransactionDefinition.PROPAGATION_REQUIRES_NEW,
                    false,
                    () -> registry.add(createTask("new", "ok", "")));
        });

        assertThat(registry.list(TaskQuery.all()).tasks())
                .map(task -> task.definition().id())
                .containsExactly("kept");
    }

    @Test
    void editInAfterCommitCallbackIsApplied() {
        runInTransaction(
                true,
                () -> TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCommit() {
                        registry.add(createTask("t", "ok", ""));
                    }
                }));

        assertThat(registry.find("t")).isPresent();
    }

    @Test
    void waitingForRunNowInsideItsTransactionThrows() {
        addTask("ok", "");
        List<CompletableFuture<TaskRun>> futures = new ArrayList<>();

        runInTransaction(false, () -> futures.add(registry.runNow("t")));
        runInTransaction(true, () -> {
            futures.add(registry.runNow("t"));
            assertThatThrownBy(() -> futures.get(1).thenApply(TaskRun::outcome).join())
                    .hasMessageContaining("after the commit");
        });

        assertThat(futures.get(0)).isCancelled();
        assertThat(awaitRun(futures.get(1)).outcome()).isEqualTo(RunOutcome.SUCCEEDED);
        assertThat(runs).hasSize(1);
    }

    @Test
    void rollbackDiscardsCheckpoint() {
        addTask("async", "fixed-rate=1h");

        runInTransaction(true, () -> runs.getFirst().checkpoint("committed"));
        runInTransaction(false, () -> runs.getFirst().checkpoint("rolled back"));
        runDueTasks();

        assertThat(store.getTaskStore().findTask("t").executionState().checkpoint())
                .isEqualTo("committed");
    }
}
