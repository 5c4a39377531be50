package io.offgrid.internal.scan;

import io.offgrid.internal.base.Sink;

/** Fills the caller's buffer, and stops the search at the first match that does not fit. */
public final class Collector extends Hits implements Sink {
    public boolean overflowed;

    private final Filters filters;

    public Collector(Filters filters) {
        this.filters = filters;
    }

    public void collectInto(int[] out, int limit) {
        start(out, limit);
        overflowed = false;
    }

    /** Whether a kernel may scan straight into the buffer. */
    boolean takesDirectly() {
        return hasRoom() && filters.predicate == null;
    }

    @Override
    public boolean take(int[] found, int foundCount) {
        if (filters.predicate != null) {
            return takeApproved(found, foundCount);
        }
        int fitting = Math.min(foundCount, room - count);
        System.arraycopy(found, 0, ids, count, fitting);
        count += fitting;
        overflowed = fitting < foundCount;
        return !overflowed;
    }

    private boolean takeApproved(int[] found, int foundCount) {
        for (int i = 0; i < foundCount; i++) {
            if (filters.approves(found[i])) {
                if (count == room) {
                    overflowed = true;
                    return false;
                }
                ids[count++] = found[i];
            }
        }
        return true;
    }
}
