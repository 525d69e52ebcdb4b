package io.github.dynamicscheduler.store.jdbc.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement or a fragment of one, with its bind values.
 *
 * @param text the SQL, which never contains user input
 * @param values one value for each placeholder, in order
 */
public record Sql(String text, List<@Nullable Object> values) {

    public static final Sql EMPTY = of("");

    /** Binds one value to each placeholder of {@code template}. A value that is itself {@code Sql} is inlined. */
    public static Sql of(String template, @Nullable Object... values) {
        StringBuilder text = new StringBuilder();
        List<@Nullable Object> bindValues = new ArrayList<>();
        int position = 0;
        for (Object value : values) {
            int placeholder = template.indexOf('?', position);
            text.append(template, position, placeholder);
            position = placeholder + 1;
            if (value instanceof Sql fragment) {
                text.append(fragment.text);
                bindValues.addAll(fragment.values);
            } else {
                text.append('?');
                bindValues.add(value);
            }
        }
        return new Sql(text.append(template, position, template.length()).toString(), bindValues);
    }

    /** Comma-separated placeholders for {@code values}, which must not be empty. */
    public static Sql ofList(List<String> values) {
        return of("?" + ", ?".repeat(values.size() - 1), values.toArray());
    }

    /** The {@code union all} of queries, each of which may have its own order and limit. */
    public static Sql ofUnion(List<Sql> queries) {
        return queries.size() == 1 ? queries.getFirst() : of("(?)", join(") union all (", queries));
    }

    public static Sql join(String separator, List<Sql> fragments) {
        List<@Nullable Object> values = new ArrayList<>();
        fragments.forEach(fragment -> values.addAll(fragment.values));
        return new Sql(fragments.stream().map(Sql::text).collect(joining(separator)), values);
    }

    /** Appends a condition with one placeholder, unless {@code value} is null. */
    public Sql and(String condition, @Nullable Object value) {
        return value == null ? this : of("? and " + condition, this, value);
    }

    /** Appends {@code condition}, unless it is null. */
    public Sql and(@Nullable Sql condition) {
        return and("?", condition);
    }
}
