package example;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.Assert;

/** Only core, without Boot or JDBC on the class path. */
@Configuration(proxyBeanMethods = false)
public class App {

    @Bean
    DynamicScheduler scheduler() {
        return DynamicScheduler.builder()
                .job("greet", context -> context.checkpoint("hello"))
                .build();
    }

    public static void main(String[] args) {
        try (var context = new AnnotationConfigApplicationContext(App.class)) {
            TaskRegistry registry = context.getBean(TaskRegistry.class);
            registry.add(TaskDefinition.of("hello", "greet", Schedule.manual()));
            Assert.state(
                    registry.runNow("hello").join().outcome() == RunOutcome.SUCCEEDED, "Task 'hello' did not succeed");
        }
        System.out.println("CHECKS PASSED");
    }
}
