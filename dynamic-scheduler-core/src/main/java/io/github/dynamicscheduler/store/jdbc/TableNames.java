package io.github.dynamicscheduler.store.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.github.dynamicscheduler.text.Text;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names of the tables and their indexes.
 *
 * @param schema the schema followed by a dot, or an empty string
 * @param prefix the prefix of each name
 */
record TableNames(String schema, String prefix) {

    static final String DEFAULT_PREFIX = "dynamic_";

    private static final Pattern PREFIX = Pattern.compile("((?:[A-Za-z_]\\w{0,62}\\.)?)([A-Za-z_]\\w{0,39})");
    private static final Pattern NAME_IN_SCRIPT = Pattern.compile(DEFAULT_PREFIX + "([a-z]+)(_[a-z]+)?");

    static TableNames parsePrefix(String tablePrefix) {
        Matcher matcher = PREFIX.matcher(Text.normalizeWidth(requireNonNullElse(tablePrefix, "")));
        if (!matcher.matches()) {
            throw new StoreSetupException(
                    "The table prefix " + Text.quote(String.valueOf(tablePrefix)) + " is not valid.",
                    "Use from 1 to 40 ASCII letters, digits and underscores with no digit first, such as dynamic_. A"
                            + " schema and a dot may come before them.");
        }
        // In MySQL, the file system determines whether table names are case-sensitive.
        return new TableNames(matcher.group(1), matcher.group(2).toLowerCase(Locale.ROOT));
    }

    String getQualifiedName(String table) {
        return schema + prefix + table;
    }

    /** Replaces the default names in {@code script}. An index is created in its table's schema, and has no qualifier. */
    String replaceDefaultNames(String script) {
        return NAME_IN_SCRIPT
                .matcher(script)
                .replaceAll(name -> name.group(2) == null ? getQualifiedName("$1") : prefix + "$1$2");
    }
}
