package io.github.dynamicscheduler.cron;

import static io.github.dynamicscheduler.cron.CronScanner.QUARTZ;
import static io.github.dynamicscheduler.cron.CronScanner.SPRING;
import static io.github.dynamicscheduler.cron.CronScanner.UNIX;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Parses the syntax common to all fields: values, names, wildcards, ranges and steps. */
final class RangeParser {

    private final CronScanner scanner;
    private boolean parsedRange;

    RangeParser(CronScanner scanner) {
        this.scanner = scanner;
    }

    /** Whether any item so far was a wildcard, a range or a step. */
    boolean hasParsedRange() {
        return parsedRange;
    }

    /** Parses the next field, which has no special items. Bit n is the value n. */
    long parseField(CronField field) {
        scanner.beginField(field);
        long mask = 0;
        do {
            mask |= isAtWildcard() ? parseWildcard(field.min, field.max) : parseRangeFrom(parseValue());
        } while (scanner.advanceToNextItem());
        return mask;
    }

    /** Parses the year field. Bit 0 is its minimum, and null matches any year. */
    @Nullable
    BitSet parseYears() {
        CronField field = CronField.YEAR;
        scanner.beginField(field);
        if (scanner.consumeWholeField('*')) {
            return null;
        }
        BitSet years = new BitSet(field.getValueCount());
        do {
            int first = field.min;
            int last = field.max;
            if (!scanner.consume('*') && scanner.peek(0) != '/') {
                first = parseValue();
                last = scanner.consume('-') ? parseValue() : scanner.peek(0) == '/' ? field.max : first;
            }
            if (last < first) {
                throw scanner.createItemError("is a reversed range", "put the earlier year first");
            }
            for (int year = first, step = parseStep(); year <= last; year += step) {
                years.set(year - field.min);
            }
        } while (scanner.advanceToNextItem());
        return years;
    }

    boolean isAtWildcard() {
        return scanner.peek(0) == '*' || scanner.peek(0) == '/';
    }

    /** Parses {@code *}, with or without a step, or a step alone. */
    long parseWildcard(int first, int last) {
        if (!scanner.consume('*') && scanner.excludeDialects(SPRING | UNIX)) {
            throw scanner.createItemError("has no start, which only the Quartz dialect allows", "put * before the /");
        }
        return parseSteppedRange(first, last);
    }

    /** Parses the optional range end and step after an item's first value. */
    long parseRangeFrom(int first) {
        CronField field = scanner.getField();
        if (scanner.consume('-')) {
            int last = parseValue();
            if (last < first && scanner.excludeDialects(SPRING | UNIX)) {
                throw createReversedRangeError(first + "-" + field.max + "," + field.min + "-" + last);
            }
            return parseSteppedRange(first, last);
        }
        return scanner.peek(0) == '/' ? parseSteppedRange(first, field.max) : 1L << first;
    }

    InvalidCronException createReversedRangeError(String splitExample) {
        return scanner.createItemError(
                "is a reversed range, which only the Quartz dialect allows (with ? in one day field)",
                "split it in two, as in " + splitExample);
    }

    /** Parses an optional step and applies it to a range, which wraps around the field if {@code last < first}. */
    long parseSteppedRange(int first, int last) {
        parsedRange = true;
        int step = parseStep();
        if (step == 1 && first <= last) {
            return (2L << last) - (1L << first);
        }
        CronField field = scanner.getField();
        int end = last < first ? last + field.getValueCount() : last;
        long mask = 0;
        for (int value = first; value <= end; value += step) {
            mask |= 1L << (value > field.max ? value - field.getValueCount() : value);
        }
        return mask;
    }

    /** Parses a number or a name. A name counts from the field's minimum. */
    int parseValue() {
        CronField field = scanner.getField();
        int number = scanner.consumeNumber();
        if (number >= 0) {
            if (number < field.min || number > field.max) {
                throw scanner.createItemError("is out of range", "use " + field.describeAllowedValues());
            }
            return number;
        }
        int index = field.indexOfName(scanner.peek(0), scanner.peek(1), scanner.peek(2));
        if (index < 0) {
            throw createInvalidValueError(field);
        }
        scanner.skip(CronField.NAME_LENGTH);
        return field.min + index;
    }

    private InvalidCronException createInvalidValueError(CronField field) {
        if (scanner.isItemEmpty()) {
            return scanner.createFieldError("has an empty list item", "remove the extra comma");
        }
        if (scanner.peek(0) == '?') {
            return scanner.createFieldError("has a ?, which is valid only as a whole day field", "use * for any value");
        }
        return scanner.createItemError("is not a valid value or range", "use " + field.describeAllowedValues());
    }

    private int parseStep() {
        if (!scanner.consume('/')) {
            return 1;
        }
        CronField field = scanner.getField();
        int step = scanner.consumeNumber();
        if (step < 1) {
            throw scanner.createItemError("has an invalid step", "put a number of 1 or more after the /");
        }
        // A step of 60 minutes or 24 hours does keep its interval, but Quartz rejects it.
        int maxStep = field.getValueCount();
        boolean timeField = field == CronField.SECOND || field == CronField.MINUTE || field == CronField.HOUR;
        if (step > maxStep || (step == maxStep && timeField && scanner.excludeDialects(QUARTZ))) {
            throw scanner.createItemError(
                    "has a step too wide for the field, whose count starts again after " + field.max,
                    "use a smaller step, or fixed-rate for a steady interval");
        }
        return step;
    }
}
