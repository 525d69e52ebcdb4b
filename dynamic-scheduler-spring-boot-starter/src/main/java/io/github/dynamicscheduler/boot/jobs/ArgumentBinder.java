package io.github.dynamicscheduler.boot.jobs;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.text.Text;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.core.convert.TypeDescriptor;

/** Binds a task's params to a method's arguments. Its messages never contain a value, which may be a secret. */
final class ArgumentBinder {

    private final int argumentCount;
    private final List<Argument> params = new ArrayList<>();

    ArgumentBinder(Method method, BiFunction<String, String, RuntimeException> exceptionFactory) {
        this.argumentCount = method.getParameterCount();
        for (int i = 0; i < argumentCount; i++) {
            if (method.getParameterTypes()[i] != JobContext.class) {
                params.add(Argument.of(new MethodParameter(method, i)));
            }
        }
        if (params.size() > 1 && !method.getParameters()[0].isNamePresent()) {
            throw exceptionFactory.apply("was compiled without parameter names.", "Compile with -parameters.");
        }
        for (Argument param : params) {
            if (!ParamConverter.supports(param.type())) {
                throw exceptionFactory.apply(
                        "takes " + Text.quote(param.name()) + ", which cannot be converted from a param's text.",
                        "Use a type convertible from String, or JobContext. Inject dependencies into the bean.");
            }
        }
    }

    List<String> getParamNames() {
        return params.stream().map(Argument::name).toList();
    }

    void validate(TaskDefinition task) {
        ZoneId zone = task.zone().orElseGet(ZoneId::systemDefault);
        params.forEach(param -> resolveValue(param, task.id(), task.params(), zone));
    }

    @Nullable
    Object[] bind(JobContext context) {
        @Nullable Object[] values = new Object[argumentCount];
        Arrays.fill(values, context);
        for (Argument param : params) {
            values[param.index()] = resolveValue(param, context.taskId(), context.params(), context.zone());
        }
        return values;
    }

    private @Nullable Object resolveValue(Argument param, String taskId, Map<String, String> taskParams, ZoneId zone) {
        String text = findParamValue(param, taskId, taskParams);
        Object value;
        try {
            value = text == null ? null : ParamConverter.convert(text, param.type(), zone);
        } catch (RuntimeException ex) {
            throw createException(
                    taskId, param, "the job needs " + ParamConverter.describeType(param.type()) + " here.");
        }
        if (value == null && !param.optional()) {
            throw createException(taskId, param, "the job needs it. Give it a value, or make the argument optional.");
        }
        return param.wrapped() ? Optional.ofNullable(value) : value;
    }

    private @Nullable String findParamValue(Argument param, String taskId, Map<String, String> taskParams) {
        String exactMatch = taskParams.get(param.name());
        if (exactMatch != null || taskParams.isEmpty()) {
            return exactMatch;
        }
        if (taskParams.size() == 1 && params.size() == 1) {
            return taskParams.values().iterator().next();
        }
        String relaxedName = Text.toRelaxedKey(param.name());
        List<String> names = taskParams.keySet().stream()
                .filter(name -> Text.toRelaxedKey(name).equals(relaxedName))
                .toList();
        if (names.size() > 1) {
            throw createException(taskId, param, "it is given twice, in two spellings. Keep one.");
        }
        return names.isEmpty() ? null : taskParams.get(names.getFirst());
    }

    private static InvalidTaskException createException(String taskId, Argument param, String problem) {
        return new InvalidTaskException(taskId, "params." + param.name(), null, problem);
    }

    private record Argument(int index, String name, TypeDescriptor type, boolean wrapped, boolean optional) {

        static Argument of(MethodParameter argument) {
            Parameter parameter = argument.getParameter();
            // Spring's Nullness, which isOptional() applies, ignores type-use annotations other than JSpecify's.
            boolean optional = argument.isOptional()
                    || Stream.of(parameter.getAnnotatedType().getAnnotations())
                            .map(Annotation::annotationType)
                            .anyMatch(type -> type.getSimpleName().equals("Nullable"));
            return new Argument(
                    argument.getParameterIndex(),
                    parameter.getName(),
                    new TypeDescriptor(argument.nestedIfOptional()),
                    parameter.getType() == Optional.class,
                    optional && !parameter.getType().isPrimitive());
        }
    }
}
