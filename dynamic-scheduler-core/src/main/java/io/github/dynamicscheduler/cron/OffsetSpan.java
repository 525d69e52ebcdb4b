package io.github.dynamicscheduler.cron;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/** Epoch seconds from one offset transition of a zone (inclusive) to the next (exclusive). Offsets are seconds. */
record OffsetSpan(ZoneId zone, long start, long end, int offset, int previousOffset) {

    private static final int SLOT_BITS = 10;

    // About 97 days: short enough that a period rarely overlaps more than the two spans its pair of slots can hold.
    private static final int PERIOD_BITS = 23;

    // Querying ZoneRules costs more than the rest of a search. Races are harmless because a span is immutable.
    private static final @Nullable OffsetSpan[] SLOTS = new OffsetSpan[1 << SLOT_BITS];

    static OffsetSpan of(ZoneId zone, long second) {
        int key = zone.hashCode() * 31 + (int) (second >> PERIOD_BITS);
        int slot = (key * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
        OffsetSpan primary = SLOTS[slot];
        if (primary != null && primary.contains(zone, second)) {
            return primary;
        }
        OffsetSpan secondary = SLOTS[slot ^ 1];
        if (secondary != null && secondary.contains(zone, second)) {
            return secondary;
        }
        OffsetSpan span = fromZoneRules(zone, second);
        if (primary != null) {
            SLOTS[slot ^ 1] = primary;
        }
        SLOTS[slot] = span;
        return span;
    }

    /**
     * Returns the earliest local time that can fire at or after {@code from}. The span's first instant represents a
     * preceding gap. Local times that also occurred in the previous span count only if {@code repeatsInOverlap}.
     */
    long getFirstLocalSecond(long from, boolean repeatsInOverlap) {
        if (previousOffset < offset && from == start) {
            return start + previousOffset;
        }
        if (previousOffset > offset && !repeatsInOverlap) {
            return Math.max(from + offset, start + previousOffset);
        }
        return from + offset;
    }

    private boolean contains(ZoneId otherZone, long second) {
        return start <= second && second < end && zone.equals(otherZone);
    }

    private static OffsetSpan fromZoneRules(ZoneId zone, long second) {
        ZoneRules rules = zone.getRules();
        Instant instant = Instant.ofEpochSecond(second);
        int offset = rules.getOffset(instant).getTotalSeconds();
        ZoneOffsetTransition previous = rules.previousTransition(instant.plusSeconds(1));
        ZoneOffsetTransition next = rules.nextTransition(instant);
        return new OffsetSpan(
                zone,
                previous == null ? Long.MIN_VALUE : previous.toEpochSecond(),
                next == null ? Long.MAX_VALUE : next.toEpochSecond(),
                offset,
                previous == null ? offset : previous.getOffsetBefore().getTotalSeconds());
    }
}
