package io.github.dynamicscheduler.boot.jobs;

import static io.github.dynamicscheduler.boot.TestApplications.START;
import static io.github.dynamicscheduler.boot.TestApplications.createManualTask;
import static io.github.dynamicscheduler.boot.TestApplications.createRunnerWithTestClock;
import static io.github.dynamicscheduler.boot.TestApplications.getRegistry;
import static io.github.dynamicscheduler.boot.TestApplications.runTask;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.JobContext;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ArgumentBinderTest {

    private final Jobs jobs = new Jobs();
    private final ApplicationContextRunner runner = createRunnerWithTestClock().withBean(Jobs.class, () -> jobs);

    @Test
    void bindsByRelaxedNameAndConvertsValues() {
        runner.run(context -> runTask(
                context,
                createManualTask("typed")
                        .withZone(ZoneId.of("Asia/Shanghai"))
                        .withParams(Map.of(
                                "BATCH_SIZE",
                                " １２.00 ",
                                "dry-run",
                                "Y",
                                "wait",
                                "5 minutes",
                                "from",
                                "2027/3/1 8:00",
                                "day",
                                "monday",
                                "ids",
                                "1, 2",
                                "text",
                                " as is ",
                                "unused",
                                "x"))));

        assertThat(jobs.received)
                .containsExactly(
                        12, true, Duration.ofMinutes(5), START, DayOfWeek.MONDAY, List.of(1L, 2L), " as is ", "typed");
    }

    @Test
    void singleParamBindsToSingleArgumentRegardlessOfName() {
        runner.run(context -> runTask(context, createManualTask("sole").withParam("anything", "7")));
        assertThat(jobs.received).containsExactly(7L);
    }

    @Test
    void optionalArgumentsMayBeMissingOrBlank() {
        runner.run(context -> runTask(context, createManualTask("optional").withParam("limit", " ")));
        assertThat(jobs.received).containsExactly(Optional.empty(), null);
    }

    @ParameterizedTest
    @CsvSource({"other, x, the job needs it", "count, s3cret, a value of type long", "COUNT, 2.5, a value of type long"
    })
    void rejectsMissingOrUnconvertibleParamWithoutQuotingValue(String name, String value, String problem) {
        runner.run(context -> assertThatThrownBy(() -> getRegistry(context)
                        .add(createManualTask("sole").withParam(name, value).withParam("extra", "1")))
                .isInstanceOf(InvalidTaskException.class)
                .hasMessageContainingAll("params.count", problem)
                .hasMessageNotContaining(value)
                .hasNoCause());
    }

    @Test
    void anyAnnotationNamedNullableMakesAnArgumentOptional() {
        runner.run(context -> runTask(context, createManualTask("nullable")));

        assertThat(jobs.received).containsExactly(null, null);
    }

    interface TypeUse {
        @Target(ElementType.TYPE_USE)
        @Retention(RetentionPolicy.RUNTIME)
        @interface Nullable {}
    }

    interface Declaration {
        @Target(ElementType.PARAMETER)
        @Retention(RetentionPolicy.RUNTIME)
        @interface Nullable {}
    }

    static class Jobs {
        volatile List<Object> received;

        @DynamicJob("typed")
        void acceptTypedArguments(
                int batchSize,
                boolean dryRun,
                Duration wait,
                Instant from,
                DayOfWeek day,
                List<Long> ids,
                String text,
                JobContext run) {
            received = List.of(batchSize, dryRun, wait, from, day, ids, text, run.taskId());
        }

        @DynamicJob("sole")
        void acceptSingleArgument(long count) {
            received = List.of(count);
        }

        @DynamicJob("nullable")
        void acceptNullableArguments(@TypeUse.Nullable String region, @Declaration.Nullable String city) {
            received = Arrays.asList(region, city);
        }

        @DynamicJob("optional")
        void acceptOptionalArguments(Optional<Integer> limit, @Nullable String region) {
            received = Arrays.asList(limit, region);
        }
    }
}
