package io.github.dynamicscheduler;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.aot.hint.annotation.Reflective;

/**
 * Makes a bean's method, or a {@link Runnable} bean, a job.
 *
 * <p>A method may take a {@link JobContext} and the task's params, which are bound by name. A {@code Future} or
 * {@code CompletionStage} that it returns is awaited. With {@link #cron}, {@link #fixedRate} or {@link #fixedDelay}
 * the annotation also declares a task whose id is the job's name. Every text attribute takes placeholders.
 */
@Documented
@Reflective
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface DynamicJob {

    /** The job's name: by default {@code beanName.methodName}, or on a class the bean's name. */
    String value() default "";

    /** A cron expression, or {@code "-"} for a task that runs only on request. */
    String cron() default "";

    /** The time from one start to the next, such as {@code 30s}. A bare number is milliseconds. */
    String fixedRate() default "";

    /** The time from one run's end to the next start. A bare number is milliseconds. */
    String fixedDelay() default "";

    /** The task's time zone: by default the scheduler's. */
    String zone() default "";

    /** The wait before the first run. A bare number is milliseconds. */
    String initialDelay() default "";

    /** Whether the task also runs when an instance is ready. */
    boolean runOnStartup() default false;
}
