package io.github.dynamicscheduler.cron;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Normalizes expression text for parsing, and quotes substrings for error messages. */
final class CronText {

    private static final int MAX_LENGTH = 1000;
    private static final int MAX_QUOTED_LENGTH = 32;

    private CronText() {}

    static void checkLength(@Nullable String text) {
        if (text == null) {
            throw createEmptyError();
        }
        if (text.length() > MAX_LENGTH) {
            throw new InvalidCronException("the expression has " + text.length()
                    + " characters and the limit is 1,000; shorten its lists with ranges or steps");
        }
    }

    /** Maps Unicode variants to ASCII and leaves one space between fields. The result is never empty. */
    static String normalize(String text) {
        checkLength(text);
        String normalized = isNormalized(text) ? text : normalizeCharacters(text);
        if (normalized.isEmpty()) {
            throw createEmptyError();
        }
        return normalized;
    }

    /** Returns the substring from {@code start} to {@code end}, quoted, truncated and with unprintables escaped. */
    static String quote(String text, int start, int end) {
        StringBuilder result = new StringBuilder("'");
        int quotedEnd = Math.min(end, start + MAX_QUOTED_LENGTH);
        for (int i = start; i < quotedEnd; i++) {
            char c = text.charAt(i);
            if ((c >= ' ' && c <= '~') || Character.isLetterOrDigit(c)) {
                result.append(c);
            } else {
                result.append(String.format(Locale.ROOT, "\\u%04X", (int) c));
            }
        }
        return result.append(quotedEnd < end ? "...'" : "'").toString();
    }

    private static InvalidCronException createEmptyError() {
        return new InvalidCronException("the expression is empty; write one such as '0 0 9 * * MON-FRI'");
    }

    private static boolean isNormalized(String text) {
        char previous = ' ';
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || (c == ' ' && previous == ',') || (previous == ' ' && (c == ' ' || c == ','))) {
                return false;
            }
            previous = c;
        }
        return previous != ' ';
    }

    private static String normalizeCharacters(String text) {
        StringBuilder result = new StringBuilder(text.length());
        boolean afterSpace = false;
        for (int i = 0; i < text.length(); i++) {
            char c = toAscii(text.charAt(i));
            if (c == ' ') {
                afterSpace = !result.isEmpty();
            } else if (!isZeroWidth(c)) {
                if (afterSpace && !continuesList(result.charAt(result.length() - 1), c)) {
                    result.append(' ');
                }
                result.append(c);
                afterSpace = false;
            }
        }
        return result.toString();
    }

    // A comma next to a wildcard is probably a typo: joining '0 0 9, * * *' would turn it into five Unix fields.
    private static boolean continuesList(char before, char after) {
        return (before == ',' || after == ',') && before != '*' && before != '?' && after != '*' && after != '?';
    }

    private static boolean isZeroWidth(char c) {
        return (c >= 0x200B && c <= 0x200F) || c == 0x2060 || c == 0xFEFF;
    }

    private static char toAscii(char c) {
        if (c > ' ' && c <= '~') {
            return c;
        }
        // The full-width forms mirror printable ASCII.
        if (c >= 0xFF01 && c <= 0xFF5E) {
            return (char) (c - 0xFF01 + '!');
        }
        if ((c >= '\t' && c <= '\r') || Character.isSpaceChar(c)) {
            return ' ';
        }
        if (c == '−' || Character.getType(c) == Character.DASH_PUNCTUATION) {
            return '-';
        }
        return c == '、' || c == '､' || c == '﹐' || c == '﹑' ? ',' : c;
    }
}
