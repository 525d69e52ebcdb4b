package example;

import io.github.dynamicscheduler.DynamicJob;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.util.Assert;

/** No web, JDBC or Actuator. With the argument {@code keep-running} it does not exit after the first run. */
@SpringBootApplication
public class App {

    private final CompletableFuture<String> reportedRegion = new CompletableFuture<>();

    @DynamicJob("report")
    void report(String region) {
        if (reportedRegion.complete(region)) {
            System.out.println("REPORTED " + region);
        }
    }

    public static void main(String[] args) throws Exception {
        var context = SpringApplication.run(App.class, args);
        if (args.length == 0) {
            try (context) {
                String region = context.getBean(App.class).reportedRegion.get(60, TimeUnit.SECONDS);
                Assert.state(region.equals("EU"), "Expected region EU but was " + region);
            }
            System.out.println("CHECKS PASSED");
        }
    }
}
