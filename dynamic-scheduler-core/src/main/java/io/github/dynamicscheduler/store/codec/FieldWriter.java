package io.github.dynamicscheduler.store.codec;

import io.github.dynamicscheduler.store.model.Timestamps;
import java.util.Collection;
import java.util.HexFormat;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes fields as one readable text, such as {@code job=report;region=EU;}. A backslash escapes the separators, and
 * the characters that a database would reject or replace: NUL and unpaired surrogates.
 */
final class FieldWriter {

    /** {@link Timestamps#NEVER}, {@link Timestamps#UNSET} and null are frequent, so each is one character. */
    static final char NEVER_SYMBOL = '+';

    static final char UNSET_SYMBOL = '-';
    static final char NULL_SYMBOL = '~';

    private final StringBuilder buffer = new StringBuilder(96);

    FieldWriter writePair(String name, String value) {
        appendEscaped(name);
        buffer.append('=');
        return writeText(value);
    }

    FieldWriter writeText(@Nullable String value) {
        if (value == null) {
            buffer.append(NULL_SYMBOL);
        } else {
            appendEscaped(value);
        }
        buffer.append(';');
        return this;
    }

    FieldWriter writeLong(long value) {
        if (value == Timestamps.NEVER || value == Timestamps.UNSET) {
            buffer.append(value == Timestamps.NEVER ? NEVER_SYMBOL : UNSET_SYMBOL);
        } else {
            buffer.append(value);
        }
        buffer.append(';');
        return this;
    }

    FieldWriter writeBoolean(boolean value) {
        return writeLong(value ? 1 : 0);
    }

    FieldWriter writeEnum(@Nullable Enum<?> value) {
        return writeText(value == null ? null : value.name());
    }

    <T> FieldWriter writeList(Collection<T> items, BiConsumer<FieldWriter, T> writer) {
        writeLong(items.size());
        items.forEach(item -> writer.accept(this, item));
        return this;
    }

    private void appendEscaped(String value) {
        int unescapedStart = 0;
        for (int i = 0, c; i < value.length(); i += Character.charCount(c)) {
            c = value.codePointAt(i);
            if (c == ';' || c == '=' || c == '\\' || c == NULL_SYMBOL) {
                buffer.append(value, unescapedStart, i).append('\\');
                unescapedStart = i;
            } else if (c == 0 || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
                buffer.append(value, unescapedStart, i)
                        .append("\\u")
                        .append(HexFormat.of().toHexDigits((char) c));
                unescapedStart = i + 1;
            }
        }
        if (unescapedStart == 0) {
            buffer.append(value);
        } else {
            buffer.append(value, unescapedStart, value.length());
        }
    }

    @Override
    public String toString() {
        return buffer.toString();
    }
}
