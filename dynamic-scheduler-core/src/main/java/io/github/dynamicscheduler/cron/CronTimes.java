package io.github.dynamicscheduler.cron;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Computes fire times from an expression's text. Callers with the same text, dialect and zone share the parsed
 * expression and the last result through a fixed-size cache. Thread-safe and lock-free.
 */
public final class CronTimes {

    private static final int SLOT_BITS = 14;

    // Entries have final fields only, so they are safely published, and a lost write costs one more parse.
    private static final @Nullable CacheEntry[] SLOTS = new CacheEntry[1 << SLOT_BITS];

    private CronTimes() {}

    /**
     * Equivalent to {@code CronExpression.parse(text, dialect).getNextTime(afterEpochMilli, zone)}.
     *
     * @throws InvalidCronException if the dialect does not accept the text
     */
    public static long getNextTime(String text, Dialect dialect, ZoneId zone, long afterEpochMilli) {
        int hash = hashKey(text, zone);
        CacheEntry cached = findEntry(hash, text, dialect, zone);
        if (cached != null && cached.after <= afterEpochMilli && afterEpochMilli < cached.next) {
            return cached.next;
        }
        CronExpression expression = cached != null ? cached.expression : CronExpression.parse(text, dialect);
        long next = expression.getNextTime(afterEpochMilli, zone);
        putEntry(new CacheEntry(hash, text, dialect, zone, expression, afterEpochMilli, next));
        return next;
    }

    /**
     * Whether an expression has any fire time since 1970.
     *
     * @throws InvalidCronException if the dialect does not accept the text
     */
    public static boolean hasMatch(String text, Dialect dialect, ZoneId zone) {
        CacheEntry cached = findEntry(hashKey(text, zone), text, dialect, zone);
        // Searching from the current time first caches the result that the next caller most likely needs.
        return (cached != null && cached.next >= 0 && cached.next != CronExpression.NEVER)
                || getNextTime(text, dialect, zone, System.currentTimeMillis()) != CronExpression.NEVER
                || getNextTime(text, dialect, zone, -1) != CronExpression.NEVER;
    }

    private static int hashKey(String text, ZoneId zone) {
        CronText.checkLength(text);
        return (text.hashCode() * 31 + zone.hashCode()) * 0x9E3779B9;
    }

    /** Two slots for each key keep a colliding pair of hot expressions from evicting each other on every call. */
    private static @Nullable CacheEntry findEntry(int hash, String text, Dialect dialect, ZoneId zone) {
        CacheEntry entry = SLOTS[getPrimarySlot(hash)];
        if (entry != null && entry.hasKey(hash, text, dialect, zone)) {
            return entry;
        }
        entry = SLOTS[getPrimarySlot(hash) ^ 1];
        return entry != null && entry.hasKey(hash, text, dialect, zone) ? entry : null;
    }

    private static void putEntry(CacheEntry entry) {
        int slot = getPrimarySlot(entry.hash);
        CacheEntry previous = SLOTS[slot];
        if (previous != null && !previous.hasKey(entry.hash, entry.text, entry.dialect, entry.zone)) {
            SLOTS[slot ^ 1] = previous;
        }
        SLOTS[slot] = entry;
    }

    private static int getPrimarySlot(int hash) {
        return hash >>> (Integer.SIZE - SLOT_BITS);
    }

    private record CacheEntry(
            int hash, String text, Dialect dialect, ZoneId zone, CronExpression expression, long after, long next) {

        boolean hasKey(int otherHash, String otherText, Dialect otherDialect, ZoneId otherZone) {
            return hash == otherHash && dialect == otherDialect && text.equals(otherText) && zone.equals(otherZone);
        }
    }
}
