package io.offgrid.internal.scan;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import java.util.function.IntPredicate;

/**
 * Which entries a query may report. The row cursor and the chain walker apply the layer mask. A query applies the
 * excluded id and the predicate last, so that the predicate is asked only about entries that match otherwise.
 */
public final class Filters {
    /** The public {@code RayTest}, as the engine sees it. */
    public interface Refinement {
        float fraction(int id, float boundsFraction);
    }

    public static final int NO_ID = -1;

    public int layerMask = Entries.ALL_LAYERS;
    public int excluded = NO_ID;

    /** The caller's filter, or null if there is none. */
    public IntPredicate predicate;

    /** Null if there is none. */
    public Refinement rayTest;

    private final Store store;
    private boolean isInCallback;

    Filters(Store store) {
        this.store = store;
    }

    public void copyFrom(Filters other) {
        layerMask = other.layerMask;
        excluded = other.excluded;
        predicate = other.predicate;
        rayTest = other.rayTest;
    }

    /** Drops the excluded id from a range of an array, and returns the new end. */
    public int dropExcluded(int[] ids, int from, int end) {
        for (int i = from; excluded != NO_ID && i < end; i++) {
            if (ids[i] == excluded) {
                System.arraycopy(ids, i + 1, ids, i, end - 1 - i);
                return end - 1;
            }
        }
        return end;
    }

    /** Whether an id is not excluded and passes the predicate. */
    public boolean approves(int id) {
        return id != excluded && (predicate == null || ask(id));
    }

    private boolean ask(int id) {
        long version = store.version();
        isInCallback = true;
        try {
            boolean approved = predicate.test(id);
            store.checkUnwrittenSince(version, "a filter must only read it");
            return approved;
        } finally {
            isInCallback = false;
        }
    }

    /** Asks the ray test where a ray truly meets an entry. Once a test has cleared itself, the bounds count. */
    public float refine(int id, float boundsFraction) {
        if (rayTest == null) {
            return boundsFraction;
        }
        long version = store.version();
        float fraction;
        isInCallback = true;
        try {
            fraction = rayTest.fraction(id, boundsFraction);
        } finally {
            isInCallback = false;
        }
        store.checkUnwrittenSince(version, "a ray test must only read it");
        if (!(fraction >= boundsFraction)) {
            throw Checks.invalid(
                    "the ray test's fraction for id " + id,
                    fraction,
                    "return at least boundsFraction, which is " + boundsFraction + ", or more than 1 for a miss");
        }
        return fraction + 0f; // Adding zero turns -0 into 0, as a key must be.
    }

    /** A query within a query would overwrite the state of the outer one. */
    public void checkNotInCallback() {
        if (isInCallback) {
            throw new IllegalStateException(
                    "a filter queried the reader that called it, or a ray test did; give it its own reader");
        }
    }
}
