package io.offgrid.internal.scan;

import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import java.util.function.IntPredicate;

/**
 * Which entries a search may report. A search applies the mask and the excluded id; its sink asks the predicate last.
 */
public final class Filters {
    public static final int NO_ID = -1;

    public int layerMask = Entries.ALL_LAYERS;
    public int excluded = NO_ID;
    public IntPredicate predicate;

    private final Store store;
    private final Entries entries;
    private boolean inPredicate;

    Filters(Store store) {
        this.store = store;
        this.entries = store.entries;
    }

    /** Drops the ids that are masked or excluded, and returns how many remain. */
    int sift(EntryBounds from, int[] ids, int count) {
        if (!from.isAllOn(layerMask)) {
            count = keepOnLayers(ids, count);
        }
        return dropExcluded(ids, 0, count);
    }

    private int keepOnLayers(int[] ids, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int id = ids[i];
            ids[kept] = id;
            kept += entries.onLayers(id, layerMask);
        }
        return kept;
    }

    /** Looks from an index on, and returns the new count. */
    int dropExcluded(int[] ids, int from, int count) {
        for (int i = from; excluded != NO_ID && i < count; i++) {
            if (ids[i] == excluded) {
                System.arraycopy(ids, i + 1, ids, i, count - 1 - i);
                return count - 1;
            }
        }
        return count;
    }

    /** The predicate alone. */
    public boolean approves(int id) {
        return predicate == null || ask(id);
    }

    private boolean ask(int id) {
        long version = store.version();
        inPredicate = true;
        try {
            boolean approved = predicate.test(id);
            store.checkUnwrittenSince(version, "a filter must only read it");
            return approved;
        } finally {
            inPredicate = false;
        }
    }

    public void checkNotInPredicate() {
        if (inPredicate) {
            throw new IllegalStateException(
                    "a filter queried the reader that called it; give the filter its own reader");
        }
    }
}
