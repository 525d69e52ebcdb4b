package example;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import jakarta.persistence.EntityManager;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionAspectSupport;

@Component
public class Billing {

    private final EntityManager entityManager;
    private final TaskRegistry registry;

    Billing(EntityManager entityManager, TaskRegistry registry) {
        this.entityManager = entityManager;
        this.registry = registry;
    }

    @DynamicJob("invoice")
    @Transactional
    public void createInvoice(String customer) {
        Invoice invoice = new Invoice();
        invoice.id = customer;
        entityManager.merge(invoice);
    }

    @Scheduled(cron = "0 0 3 * * *")
    public void sendReminders() {}

    @Transactional(readOnly = true)
    public boolean isInvoiced(String customer) {
        return entityManager.find(Invoice.class, customer) != null;
    }

    @Transactional
    public void addInvoiceTask(String customer, boolean commit) {
        registry.add(TaskDefinition.of(customer, "invoice", Schedule.manual()).withParam("customer", customer));
        if (!commit) {
            TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
        }
    }
}
