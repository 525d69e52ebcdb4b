package io.github.dynamicscheduler;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.text.NameSuggestions;
import io.github.dynamicscheduler.text.Text;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** Turns task keys into a definition, whether they came from YAML, SQL, REST or Java. */
final class DefinitionReader {

    private static final Pattern PARAM = Pattern.compile("(?i:params?)(?:[._-]|(?=\\p{Lu}\\p{Ll}))(.+)");

    private static final int MAX_DEPTH = 10;
    private static final int MAX_ERRORS = 10;

    private final String id;
    private final Map<TaskKey, Object> values = new EnumMap<>(TaskKey.class);
    private final Map<String, String> params = new HashMap<>();
    private final List<ValidationError> errors = new ArrayList<>();
    private @Nullable TaskKey emptySchedule;

    private DefinitionReader(String id) {
        this.id = id;
    }

    static TaskDefinition read(String id, Map<?, ?> keys, Map<?, ?> defaults) {
        DefinitionReader reader = new DefinitionReader(id).readEntries(keys);
        if (!defaults.isEmpty()) {
            reader.applyDefaults(new DefinitionReader(id).readEntries(defaults));
        }
        return reader.toDefinition();
    }

    private DefinitionReader readEntries(Map<?, ?> keys) {
        keys.forEach((name, value) -> readEntry(Text.trim(String.valueOf(name)), value));
        return this;
    }

    private void applyDefaults(DefinitionReader defaults) {
        if (values.keySet().stream().anyMatch(TaskKey::isSchedule)) {
            defaults.values.keySet().removeIf(TaskKey::isSchedule);
        }
        defaults.values.forEach(values::putIfAbsent);
        // A database may have folded the case of the name that a default is for.
        Set<String> given = params.keySet().stream().map(Text::toRelaxedKey).collect(Collectors.toSet());
        defaults.params.keySet().removeIf(name -> given.contains(Text.toRelaxedKey(name)));
        params.putAll(defaults.params);
        errors.addAll(defaults.errors);
    }

    private void readEntry(String name, @Nullable Object value) {
        TaskKey key = TaskKey.findByName(name);
        boolean unset = value == null
                || (value instanceof CharSequence text
                        && Text.trim(text.toString()).isEmpty());
        Object given = unset ? null : value;
        try {
            if (key != null) {
                readKey(key, given);
            } else {
                readOtherKey(name, given);
            }
        } catch (IllegalArgumentException ex) {
            addError(key != null ? key.getLabel() : name, given, String.valueOf(ex.getMessage()));
        }
    }

    private void readKey(TaskKey key, @Nullable Object value) {
        if (value == null) {
            if (key == TaskKey.ENABLED) {
                values.put(key, false);
            } else if (key.isSchedule()) {
                emptySchedule = key;
            }
            return;
        }
        // These errors get a distinct key, so that their text, which may be valid, is not parsed back as the value.
        if (value instanceof Map || value instanceof Collection) {
            addError(key.getLabel() + " (list)", null, "it takes a single value.");
            return;
        }
        Object read = key.parseValue(value);
        Object earlier = values.putIfAbsent(key, read);
        if (earlier != null && !earlier.equals(read)) {
            addError(key.getLabel() + " (twice)", null, "it is given in two spellings. Keep one.");
        }
    }

    private void readOtherKey(String name, @Nullable Object value) {
        Matcher param = PARAM.matcher(name);
        if (Text.toRelaxedKey(name).equals("params")) {
            Assert.isTrue(
                    value == null || value instanceof Map,
                    "it takes names with values. In SQL, select each as a column, such as param_region.");
            readParam("", value, 0);
        } else if (param.matches()) {
            readParam(toParamName(name, param.group(1)), value, 0);
        } else if (Text.toRelaxedKey(name).equals("id")) {
            Assert.isTrue(
                    value == null || Text.normalizeName(value.toString()).equals(id),
                    "it differs from the task's id. In YAML, tasks is a map by id, not a list. To rename a task, add a new one.");
        } else {
            throw new IllegalArgumentException(ValidationError.UNKNOWN_KEY
                    + NameSuggestions.findNearest(name, TaskDefinition.getKeyNames())
                            .map(near -> "Did you mean '" + near + "'?")
                            .orElse("A value for the job goes under params."));
        }
    }

    /** {@code params.Name} is exact. Databases fold the case of {@code param_name}, and camel case adds a capital. */
    private static String toParamName(String key, String name) {
        char separator = key.charAt(key.length() - name.length() - 1);
        if (separator == '.') {
            return name;
        }
        if (key.equals(key.toUpperCase(Locale.ROOT))) {
            return name.toLowerCase(Locale.ROOT);
        }
        return Character.isLetter(separator) ? StringUtils.uncapitalize(name) : name;
    }

    private void readParam(String name, @Nullable Object value, int depth) {
        Assert.isTrue(depth <= MAX_DEPTH, "it is nested too deeply. Params are text.");
        if (value instanceof Map<?, ?> nested) {
            nested.forEach((part, inner) ->
                    readParam(depth == 0 && name.isEmpty() ? "" + part : name + "." + part, inner, depth + 1));
        } else if (value instanceof Collection<?> items) {
            params.put(Text.normalizeName(name), StringUtils.collectionToCommaDelimitedString(items));
        } else if (value != null) {
            params.put(
                    Text.normalizeName(name),
                    value instanceof BigDecimal number ? number.toPlainString() : value.toString());
        }
    }

    private TaskDefinition toDefinition() {
        Object job = values.remove(TaskKey.JOB);
        Schedule schedule = toSchedule();
        DefinitionSettings settings = DefinitionSettings.of(values, errors);
        return new TaskDefinition(id, job == null ? id : job.toString(), schedule, Map.copyOf(params), settings);
    }

    private Schedule toSchedule() {
        List<TaskKey> given =
                values.keySet().stream().filter(TaskKey::isSchedule).toList();
        if (given.isEmpty()) {
            if (emptySchedule != null && errors.stream().noneMatch(error -> error.appliesTo(TaskKey.CRON))) {
                addError(
                        emptySchedule.getLabel(),
                        null,
                        "the schedule is empty. Give one, or cron '-' to run only on request.");
            }
            return Schedule.manual();
        }
        TaskKey key = given.getFirst();
        for (TaskKey extra : given.subList(1, given.size())) {
            addError(
                    extra.getLabel(),
                    TaskKey.formatValue(requireNonNull(values.remove(extra))),
                    "the task already has " + key.getLabel() + ". Keep one of "
                            + String.join(", ", Schedule.getKeyNames()) + ".");
        }
        Object value = requireNonNull(values.remove(key));
        if (value instanceof LocalDateTime) {
            // It stays in the settings until the zone is known, which may be a default that is resolved later.
            values.put(key, value);
            return Schedule.manual();
        }
        return Schedules.fromKey(key, value);
    }

    private void addError(String key, @Nullable Object value, String problem) {
        if (errors.size() < MAX_ERRORS) {
            errors.add(new ValidationError(key, Objects.toString(value, ""), problem));
        }
    }
}
