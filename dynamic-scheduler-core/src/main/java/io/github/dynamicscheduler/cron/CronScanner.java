package io.github.dynamicscheduler.cron;

/**
 * Scans normalized text, and tracks the candidate dialects: those that accept all input consumed so far. Excluding
 * candidates during the scan lets one pass parse two dialects without throwing for the one that fails.
 */
final class CronScanner {

    static final int SPRING = 1;
    static final int QUARTZ = 2;
    static final int UNIX = 4;

    private static final int MAX_NUMBER = 100_000;

    private final String text;
    private int candidateDialects;
    private int position;
    private int itemStart;
    private CronField field = CronField.SECOND;

    CronScanner(String text, int candidateDialects) {
        this.text = text;
        this.candidateDialects = candidateDialects;
    }

    boolean isCandidate(int dialect) {
        return (candidateDialects & dialect) != 0;
    }

    /** Removes {@code excluded} from the candidates. Returns true if none remains, in which case the caller throws. */
    boolean excludeDialects(int excluded) {
        candidateDialects &= ~excluded;
        return candidateDialects == 0;
    }

    CronField getField() {
        return field;
    }

    int getPosition() {
        return position;
    }

    /** Starts {@code nextField} at index {@code start}. */
    void beginField(CronField nextField, int start) {
        field = nextField;
        position = start;
        itemStart = start;
    }

    /** Starts the field after the one just parsed. */
    void beginField(CronField nextField) {
        beginField(nextField, position == 0 ? 0 : position + 1);
    }

    /** Returns the character at {@code position + offset} in upper case, or a space beyond the end of the text. */
    char peek(int offset) {
        int index = position + offset;
        char c = index < text.length() ? text.charAt(index) : ' ';
        return c >= 'a' && c <= 'z' ? (char) (c - 'a' + 'A') : c;
    }

    void skip(int count) {
        position += count;
    }

    boolean consume(char expected) {
        if (peek(0) != expected) {
            return false;
        }
        position++;
        return true;
    }

    /** Consumes {@code expected} only if it is the whole field. Call at a field's start. */
    boolean consumeWholeField(char expected) {
        return peek(1) == ' ' && consume(expected);
    }

    /** Consumes {@code L}, {@code W} or {@code #}, which the Unix dialect does not support. */
    boolean consumeSpecial(char expected) {
        boolean consumed = consume(expected);
        if (consumed && excludeDialects(UNIX)) {
            throw createItemError(
                    "uses " + expected + ", which the five-field Unix dialect lacks",
                    "write six fields (seconds first) in the Spring or Quartz dialect");
        }
        return consumed;
    }

    /** Consumes digits and returns their value, capped above every valid value, or -1 if there are none. */
    int consumeNumber() {
        int value = -1;
        for (char c = peek(0); c >= '0' && c <= '9'; c = peek(0)) {
            value = Math.min(Math.max(value, 0) * 10 + (c - '0'), MAX_NUMBER);
            position++;
        }
        return value;
    }

    /** Ends a list item, rejecting trailing characters. Returns true if another item follows. */
    boolean advanceToNextItem() {
        if (consume(',')) {
            itemStart = position;
            return true;
        }
        if (peek(0) != ' ') {
            String remainder = CronText.quote(text, position, findItemEnd());
            throw createItemError("has an unexpected " + remainder, "remove it, or separate values with commas");
        }
        return false;
    }

    boolean isItemEmpty() {
        return findItemEnd() == itemStart;
    }

    /** Creates an error that quotes the current list item. */
    InvalidCronException createItemError(String problem, String fix) {
        return createError(itemStart, findItemEnd(), problem, fix);
    }

    /** Creates an error that quotes the whole current field. */
    InvalidCronException createFieldError(String problem, String fix) {
        int start = text.lastIndexOf(' ', itemStart - 1) + 1;
        int end = text.indexOf(' ', start);
        return createError(start, end < 0 ? text.length() : end, problem, fix);
    }

    private InvalidCronException createError(int start, int end, String problem, String fix) {
        return new InvalidCronException(
                field.label + " field: " + CronText.quote(text, start, end) + " " + problem + "; " + fix);
    }

    private int findItemEnd() {
        int end = position;
        while (end < text.length() && text.charAt(end) != ' ' && text.charAt(end) != ',') {
            end++;
        }
        return end;
    }
}
