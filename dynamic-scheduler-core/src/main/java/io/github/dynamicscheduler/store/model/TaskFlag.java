package io.github.dynamicscheduler.store.model;

/** A condition of few tasks, which a store finds without a full scan. Stored rows depend on this order. */
public enum TaskFlag {
    /** It has a claim. */
    RUNNING,
    /** Its last attempt failed. */
    FAILING,
    /** Its source's current definition is invalid. */
    PROBLEM,
    /** It runs when an instance is ready. */
    ON_STARTUP,
    /** Every poll returns it: it has node scope, or one of its runs may have to end. */
    WATCHED;

    /** Its bit in {@link StoredTask#getFlagBits()}. */
    @SuppressWarnings("EnumOrdinal") // the order is fixed
    public int getBit() {
        return 1 << ordinal();
    }
}
