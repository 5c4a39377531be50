package io.offgrid.internal.search;

import io.offgrid.internal.base.Sink;

/** Fills the caller's buffer, and stops the search at the first match that does not fit. */
public final class Collector implements Sink {
    public int count;
    public boolean overflowed;

    private final Filters filters;
    private int[] out;
    private int limit;

    public Collector(Filters filters) {
        this.filters = filters;
    }

    @SuppressWarnings("ReferenceEquality")
    public void start(int[] out, int limit) {
        if (this.out != out) { // storing a reference costs a GC barrier
            this.out = out;
        }
        this.limit = limit;
        count = 0;
        overflowed = false;
    }

    @Override
    public boolean take(int[] ids, int idCount) {
        if (filters.predicate != null) {
            return takeApproved(ids, idCount);
        }
        int fitting = Math.min(idCount, limit - count);
        System.arraycopy(ids, 0, out, count, fitting);
        count += fitting;
        overflowed = fitting < idCount;
        return !overflowed;
    }

    private boolean takeApproved(int[] ids, int idCount) {
        for (int i = 0; i < idCount; i++) {
            if (filters.approves(ids[i])) {
                if (count == limit) {
                    overflowed = true;
                    return false;
                }
                out[count++] = ids[i];
            }
        }
        return true;
    }
}
