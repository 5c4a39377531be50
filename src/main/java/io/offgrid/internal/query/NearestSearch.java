package io.offgrid.internal.query;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.search.Cover;
import io.offgrid.internal.search.Search;
import io.offgrid.internal.store.Store;

/**
 * Finds the nearest entries by searching ever larger balls, until one holds k. The radius grows geometrically, so all
 * rounds together cost a small multiple of the last.
 */
public final class NearestSearch implements Sink {
    private static final float OUT_OF_RANGE = -1;

    private final Store store;
    private final Search search;
    private final Ranking ranking = new Ranking();
    private final Shape center;
    private final Shape bounds;
    private final Shape entry;
    private final float[] measured = new float[Batches.SIZE];
    private float maxDistance;

    public NearestSearch(Store store, Search search) {
        this.store = store;
        this.search = search;
        center = new Shape(store.space);
        bounds = new Shape(store.space);
        entry = new Shape(store.space);
    }

    public int run(float x, float y, float z, float maxDistance, int[] out, float[] distances, int k) {
        ranking.start(out, "distances", distances, k);
        if (k == 0) {
            return 0;
        }
        this.maxDistance = maxDistance;
        center.setPoint(x, y, z);
        float radius = Math.min(store.space.cellSize, maxDistance);
        while (true) {
            // The reach takes in every entry whose rounded distance is at most the radius.
            float reach = store.space.reach(radius);
            ranking.clear();
            search.points.within(center, reach, this);
            search.bodies.around(center, reach, this);
            if (radius == maxDistance || (ranking.isFull() && ranking.worstKey() <= radius)) {
                return ranking.finish();
            }
            radius = reach * (ranking.size() >= k / 2f ? 1.5f : 2.5f);
            if (radius > maxDistance || meetsEveryEntry(radius)) {
                radius = maxDistance;
            }
        }
    }

    /** Once a round costs as much as looking at every entry, it may as well be the last. */
    private boolean meetsEveryEntry(float radius) {
        bounds.setGrown(center, radius);
        bounds.setAround(bounds);
        double cells = bounds.cellCount(0);
        return cells >= store.buckets.count || Cover.exceedsEntries(cells, store.entries.present);
    }

    @Override
    public boolean take(int[] ids, int count) {
        // Measuring first lets the cache misses overlap, which the ranking's branches would prevent.
        for (int i = 0; i < count; i++) {
            store.loadShape(ids[i], entry);
            float squared = center.gapSquared(entry);
            float limit = maxDistance + entry.radius;
            measured[i] = squared <= limit * limit
                    ? Bits.positivePart((float) Math.sqrt(squared) - entry.radius)
                    : OUT_OF_RANGE;
        }
        for (int i = 0; i < count; i++) {
            if (measured[i] != OUT_OF_RANGE && ranking.wants(measured[i], ids[i]) && search.filters.approves(ids[i])) {
                ranking.add(measured[i], ids[i]);
            }
        }
        return true;
    }
}
