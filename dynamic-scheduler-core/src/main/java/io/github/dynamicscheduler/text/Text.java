package io.github.dynamicscheduler.text;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Normalizes input text, and sanitizes text for messages, logs and storage. */
public final class Text {

    private static final int MAX_QUOTED_LENGTH = 120;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");
    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00\\p{Cs}]");
    private static final Pattern SEPARATORS = Pattern.compile("[-_\\s]");

    private Text() {}

    /** Removes leading and trailing Unicode white space, including zero-width spaces. */
    public static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** Returns the canonical form of an id or a name: trimmed and in Unicode NFC. */
    public static String normalizeName(@Nullable String text) {
        return text == null ? "" : normalize(text, Normalizer.Form.NFC);
    }

    /** Returns {@code value} trimmed and in Unicode NFKC, which maps full-width characters to ASCII. */
    public static String normalizeWidth(Object value) {
        return normalize(value.toString(), Normalizer.Form.NFKC);
    }

    /** Returns a comparison key that is equal for the kebab, snake and camel case forms of a name. */
    public static String toRelaxedKey(Object value) {
        return SEPARATORS.matcher(normalizeWidth(value)).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /** Returns the name of {@code constant} as used in configuration, such as {@code run-once}. */
    public static String toKebabCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether the text is free of control characters and unpaired surrogates. */
    public static boolean isPrintable(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return text.codePoints()
                        .noneMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE);
            }
        }
        return true;
    }

    /** Returns {@link #toSingleLine(Object)} in single quotes. */
    public static String quote(Object value) {
        return "'" + toSingleLine(value) + "'";
    }

    /** Returns {@code value} with unprintable characters escaped, truncated for a message. */
    public static String toSingleLine(Object value) {
        return toSingleLine(value, MAX_QUOTED_LENGTH);
    }

    /** Truncates {@code value} to {@code maxLength}, and escapes unprintable characters. */
    public static String toSingleLine(Object value, int maxLength) {
        return UNPRINTABLE
                .matcher(truncate(value.toString(), maxLength))
                .replaceAll(match -> "\\\\u%04x".formatted(match.group().codePointAt(0)));
    }

    /** Truncates {@code text} to {@code maxLength}, and replaces characters that a database may reject. */
    public static String toStorable(String text, int maxLength) {
        return UNSTORABLE.matcher(truncate(text, maxLength)).replaceAll("\uFFFD");
    }

    private static String truncate(String text, int maxLength) {
        String suffix = "... [cut]";
        return text.length() <= maxLength ? text : text.substring(0, maxLength - suffix.length()) + suffix;
    }

    private static String normalize(String text, Normalizer.Form form) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0x7f) {
                return trim(Normalizer.normalize(text, form));
            }
        }
        return trim(text);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200B' || c == '\uFEFF';
    }
}
