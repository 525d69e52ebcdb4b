package io.github.dynamicscheduler.store.codec;

import io.github.dynamicscheduler.store.model.Timestamps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link FieldWriter} wrote, and throws a runtime exception for malformed text. */
final class FieldReader {

    private final String text;
    private int position;

    FieldReader(String text) {
        this.text = text;
    }

    boolean hasNext() {
        return position < text.length();
    }

    String readText() {
        StringBuilder unescaped = null;
        int start = position;
        for (char c; (c = text.charAt(position++)) != ';' && c != '='; ) {
            if (c == '\\') {
                unescaped = (unescaped != null ? unescaped : new StringBuilder()).append(text, start, position - 1);
                start = position++;
                if (text.charAt(start) == 'u') {
                    unescaped.append((char) Integer.parseInt(text, position, position + 4, 16));
                    position += 4;
                    start = position;
                }
            }
        }
        return unescaped == null
                ? text.substring(start, position - 1)
                : unescaped.append(text, start, position - 1).toString();
    }

    @Nullable
    String readNullableText() {
        return skipSymbol(FieldWriter.NULL_SYMBOL) ? null : readText();
    }

    long readLong() {
        if (skipSymbol(FieldWriter.NEVER_SYMBOL)) {
            return Timestamps.NEVER;
        }
        if (skipSymbol(FieldWriter.UNSET_SYMBOL)) {
            return Timestamps.UNSET;
        }
        int start = position;
        position = text.indexOf(';', start) + 1;
        return Long.parseLong(text, start, position - 1, 10);
    }

    int readInt() {
        return Math.toIntExact(readLong());
    }

    boolean readBoolean() {
        return readLong() != 0;
    }

    <T> List<T> readList(Function<FieldReader, T> reader) {
        int size = readInt();
        if (size <= 1) {
            return size == 1 ? List.of(reader.apply(this)) : List.of();
        }
        List<T> items = new ArrayList<>();
        while (items.size() < size) {
            items.add(reader.apply(this));
        }
        return List.copyOf(items);
    }

    private boolean skipSymbol(char symbol) {
        boolean found = text.charAt(position) == symbol && text.charAt(position + 1) == ';';
        position += found ? 2 : 0;
        return found;
    }
}
