package io.github.dynamicscheduler.store.jdbc.connection;

import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.ResourceTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;

/** Acts on the JPA persistence context that a transaction manager has on this thread. Without JPA it does nothing. */
final class PersistenceContexts {

    private static final boolean JPA_PRESENT = Stream.of(
                    "org.springframework.orm.jpa.EntityManagerHolder", "jakarta.persistence.EntityManager")
            .allMatch(name -> ClassUtils.isPresent(name, PersistenceContexts.class.getClassLoader()));

    private PersistenceContexts() {}

    /**
     * Hides an open-in-view context while {@code work} runs. A transaction on that context would commit the request's
     * unsaved changes, and its rollback would detach the request's entities. The manager suspends any other context.
     */
    static <T> T runWithoutViewContext(PlatformTransactionManager manager, Supplier<T> work) {
        return JPA_PRESENT
                        && manager instanceof ResourceTransactionManager resources
                        && TransactionSynchronizationManager.getResource(resources.getResourceFactory())
                                instanceof EntityManagerHolder holder
                        && !holder.isSynchronizedWithTransaction()
                ? CallerTransaction.runWithoutResource(resources.getResourceFactory(), work)
                : work.get();
    }

    /** Flushes and clears the context, so that the next query reads what the database holds. */
    static void flushAndClear(PlatformTransactionManager manager) {
        if (JPA_PRESENT
                && manager instanceof ResourceTransactionManager resources
                && TransactionSynchronizationManager.getResource(resources.getResourceFactory())
                        instanceof EntityManagerHolder holder) {
            holder.getEntityManager().flush();
            holder.getEntityManager().clear();
        }
    }
}
