package io.github.dynamicscheduler.engine.execution;

import static io.github.dynamicscheduler.store.model.Timestamps.IMMEDIATELY;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.engine.event.RunSnapshot;
import io.github.dynamicscheduler.engine.event.TaskUpdatePublisher;
import io.github.dynamicscheduler.rules.ClaimRules;
import io.github.dynamicscheduler.rules.NodeScopeRules;
import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.store.TaskMutation;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFlag;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.util.function.SingletonSupplier;

/** Claims a batch of tasks in one transaction, and submits their runs to the workers. Called by the {@link Dispatcher}. */
public final class TaskClaimer {

    private static final Log logger = LogFactory.getLog(TaskClaimer.class);

    private final LocalNode node;
    private final TaskStore tasks;
    private final WorkerPool workers;
    private final OutcomeWriter writer;
    private final DispatchSchedule schedule;
    private final TaskUpdatePublisher publisher;
    private final AtomicLong updatedBatchCount = new AtomicLong();
    private Set<String> saturatedJobs = Set.of();

    public TaskClaimer(
            LocalNode node,
            TaskStore tasks,
            WorkerPool workers,
            OutcomeWriter writer,
            DispatchSchedule schedule,
            TaskUpdatePublisher publisher) {
        this.node = node;
        this.tasks = tasks;
        this.workers = workers;
        this.writer = writer;
        this.schedule = schedule;
        this.publisher = publisher;
    }

    /** Returns how many batches have changed at least one task. */
    long getUpdatedBatchCount() {
        return updatedBatchCount.get();
    }

    void claimDueTasks(long now) {
        schedule.resetClaimTime();
        if (writer.isBacklogFull()) {
            schedule.requestClaim(now + schedule.increaseBackoff());
            return;
        }
        WorkerCapacity capacity = workers.getCapacity(now, writer.createCompletionCheck());
        if (!capacity.fitsMinBatch()) {
            schedule.setBacklogged(true);
            workers.notifyWhenBatchFits();
            return;
        }
        long countBefore = updatedBatchCount.get();
        Set<String> jobs = capacity.getClaimableJobs(saturatedJobs);
        claimRuns((task, context) -> ClaimRules.claimSharedRun(task, context, capacity), mutation -> {
            List<TaskUpdate> updates = tasks.updateDueTasks(now, jobs, capacity.getLimit(), mutation);
            // Set before any of these runs can end, so that the outcome writer lets the rest start first.
            schedule.setBacklogged(updates.size() == capacity.getLimit() || capacity.isExhausted());
            return updates;
        });
        // A job that reached its limit is excluded from one claim, so that its backlog cannot hide other jobs' tasks.
        saturatedJobs = capacity.getSaturatedJobs();
        if (capacity.isExhausted()) {
            notifyWhenWorkerIsFree();
        } else if (updatedBatchCount.get() == countBefore) {
            schedule.requestPoll(now + schedule.increaseBackoff());
        } else if (schedule.isBacklogged()) {
            schedule.requestClaim(IMMEDIATELY);
        } else {
            schedule.requestPoll(IMMEDIATELY);
        }
    }

    List<TaskUpdate> claimWatchedTasks(List<String> ids, long now) {
        if (ids.isEmpty() || !workers.isAccepting()) {
            return List.of();
        }
        WorkerCapacity capacity = workers.getCapacity(now, writer.createCompletionCheck());
        return claimRuns(
                (task, context) -> NodeScopeRules.claimLocalRun(task, context, capacity),
                mutation -> tasks.updateUnlockedTasks(ids, mutation));
    }

    void notifyWhenWorkerIsFree() {
        workers.notifyWhenWorkerIsFree();
    }

    /** Returns when the next queued run expires. */
    long releaseExpiredClaims() {
        return workers.releaseExpiredClaims(node.getTime());
    }

    @SuppressWarnings("ReferenceEquality") // a rule leaves a task unchanged by returning the same instance
    private List<TaskUpdate> claimRuns(
            BiFunction<StoredTask, RuleContext, TaskUpdate> rule,
            Function<TaskMutation, List<TaskUpdate>> transaction) {
        int lapseCount = node.getLeaseLapseCount();
        // The time is read when the first task is locked, since the wait for a connection can be long.
        SingletonSupplier<RuleContext> context = SingletonSupplier.of(node::createRuleContext);
        List<TaskUpdate> attempted = new ArrayList<>();
        List<TaskUpdate> updates;
        try {
            updates = transaction.apply(TaskMutation.ifPresent(task -> {
                TaskUpdate update = rule.apply(task, context.obtain());
                if (update.task() != task) {
                    attempted.add(update);
                }
                return update;
            }));
        } catch (RuntimeException | Error ex) {
            // The commit may have succeeded. If it did not, these claims do not exist, and releasing them does nothing.
            attempted.stream()
                    .filter(update -> update.newClaim() != null)
                    .forEach(update -> writer.releaseClaim(update.id(), requireNonNull(update.newClaim())));
            throw ex;
        }
        workers.submitRuns(updates, lapseCount);
        if (!attempted.isEmpty()) {
            schedule.resetBackoff();
            updatedBatchCount.incrementAndGet();
            publishUpdates(updates);
        }
        return updates;
    }

    private void publishUpdates(List<TaskUpdate> updates) {
        boolean debug = logger.isDebugEnabled();
        for (TaskUpdate update : updates) {
            publisher.publishRecords(update, _ -> 0);
            Claim claim = update.newClaim();
            if (claim == null && update.task() != null && update.task().hasFlag(TaskFlag.WATCHED)) {
                schedule.requestPoll(IMMEDIATELY);
            } else if (claim != null && debug) {
                logger.debug("Claimed run "
                        + RunSnapshot.formatId(claim.run().key(), claim.run().attempt()) + " of task "
                        + Text.quote(update.id()));
            }
        }
    }
}
