package io.github.dynamicscheduler.docs;

import io.github.dynamicscheduler.DynamicJob;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.stereotype.Component;

@Component
class ExchangeRateJob {

    final List<String> fetchedCurrencies = new CopyOnWriteArrayList<>();

    @DynamicJob(value = "fetch-rates", cron = "${rates.cron:0 0 * * * *}", zone = "UTC")
    void fetchRates(Optional<String> currency) {
        fetchedCurrencies.add(currency.orElse("EUR"));
    }
}
