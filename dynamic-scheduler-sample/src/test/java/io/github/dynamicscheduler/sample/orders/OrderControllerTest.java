package io.github.dynamicscheduler.sample.orders;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.sample.AbstractSystemClockTest;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class OrderControllerTest extends AbstractSystemClockTest {

    @Autowired
    OrderController controller;

    @Test
    void cancelsAnOrderThatIsUnpaidAfterThirtyMinutes() {
        Instant earliest = Instant.now().plus(Duration.ofMinutes(30)).minusMillis(1);
        String orderId = controller.createOrder();
        assertThat(getTaskStatus("expire-" + orderId).nextRun().orElseThrow())
                .isBetween(earliest, Instant.now().plus(Duration.ofMinutes(30)));

        runTaskAndWait("expire-" + orderId);

        assertThat(sendRequest("POST", "/orders/" + orderId + "/pay")).hasBodyTextEqualTo("false");
        assertThat(findOrderState(orderId)).contains("cancelled");
    }

    @Test
    void paymentRemovesTheExpiryTask() {
        String orderId = controller.createOrder();

        assertThat(sendRequest("POST", "/orders/" + orderId + "/pay")).hasBodyTextEqualTo("true");

        assertThat(findOrderState(orderId)).contains("paid");
        assertThat(registry.find("expire-" + orderId)).isEmpty();
    }

    @Test
    void rollbackDiscardsTheExpiryTask() {
        String orderId = transaction.execute(status -> {
            status.setRollbackOnly();
            return controller.createOrder();
        });

        assertThat(findOrderState(orderId)).isEmpty();
        assertThat(registry.find("expire-" + orderId)).isEmpty();
    }

    private Optional<String> findOrderState(String orderId) {
        return jdbc.sql("select state from shop_order where id = ?")
                .param(orderId)
                .query(String.class)
                .optional();
    }
}
