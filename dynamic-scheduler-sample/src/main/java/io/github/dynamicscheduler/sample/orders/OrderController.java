package io.github.dynamicscheduler.sample.orders;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderController {

    private static final Duration PAYMENT_TIMEOUT = Duration.ofMinutes(30);

    private final TaskRegistry registry;
    private final JdbcClient jdbc;

    OrderController(TaskRegistry registry, JdbcClient jdbc) {
        this.registry = registry;
        this.jdbc = jdbc;
    }

    @PostMapping("/orders")
    @Transactional
    String createOrder() {
        String orderId = UUID.randomUUID().toString();
        jdbc.sql("insert into shop_order values (?, 'unpaid')").param(orderId).update();
        Schedule deadline = Schedule.once(Instant.now().plus(PAYMENT_TIMEOUT));
        registry.add(TaskDefinition.of("expire-" + orderId, "orders.expire", deadline)
                .withParam("order", orderId)
                .withMaxAttempts(5));
        return orderId;
    }

    @PostMapping("/orders/{orderId}/pay")
    @Transactional
    boolean payOrder(@PathVariable String orderId) {
        return updateStateIfUnpaid(orderId, "paid") && registry.remove("expire-" + orderId);
    }

    @DynamicJob("orders.expire")
    void expireOrder(String order) {
        updateStateIfUnpaid(order, "cancelled");
    }

    /** If payment and expiry race, only the first update matches the row. */
    private boolean updateStateIfUnpaid(String orderId, String state) {
        String sql = "update shop_order set state = ? where id = ? and state = 'unpaid'";
        return jdbc.sql(sql).params(state, orderId).update() == 1;
    }
}
