package io.offgrid.internal.cursor;

import io.offgrid.internal.store.ChangeLog;

/** The moment and the settings for which a contact set holds every pair, if there are any. */
final class LastUpdate {
    long position;

    private long log = ChangeLog.NONE;
    private double distance;
    private int firstMask;
    private int secondMask;

    void set(ChangeLog changes, double distance, int firstMask, int secondMask) {
        log = changes.number;
        position = changes.follow();
        this.distance = distance;
        this.firstMask = firstMask;
        this.secondMask = secondMask;
    }

    void forget() {
        log = ChangeLog.NONE;
    }

    void copyFrom(LastUpdate other) {
        log = other.log;
        position = other.position;
        distance = other.distance;
        firstMask = other.firstMask;
        secondMask = other.secondMask;
    }

    /** Whether an update with these settings can differ from the last only in the entries that a log lists. */
    boolean isContinuedBy(ChangeLog changes, double distance, int firstMask, int secondMask) {
        return log == changes.number
                && changes.reaches(position)
                && distance == this.distance
                && firstMask == this.firstMask
                && secondMask == this.secondMask;
    }
}
