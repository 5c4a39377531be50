package io.offgrid.internal.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Internals;
import io.offgrid.SpatialGrid;
import io.offgrid.internal.base.Segments;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Checks a grid's internals against each other, which finds damage before a query happens to meet it. */
public final class Invariants {
    private Invariants() {}

    public static void check(SpatialGrid grid) {
        Store store = Internals.store(grid);
        BitSet seen = new BitSet();
        checkChains(store, seen);
        checkRuns(store, seen);
        assertEquals(store.size(), seen.cardinality());
        int hidden = 0;
        for (int id = 0; id < store.capacity; id++) {
            assertEquals(seen.get(id), store.entries.present.contains(id));
            assertTrue(seen.get(id) || !store.bodies.contains(id));
            hidden += seen.get(id) && store.entries.layers(id) == 0 ? 1 : 0;
        }
        assertEquals(hidden == 0, store.entries.matchesEveryEntry(-1));
        BodyLinks links = store.bodies.links;
        assertEquals(
                store.bodies.size(),
                IntStream.range(0, BodyLinks.LEVELS).map(links::countAt).sum() + links.oversizedCount());
    }

    private static void checkChains(Store store, BitSet seen) {
        for (int bucket = 0; bucket < store.buckets.count; bucket++) {
            for (int id = store.chains.head(bucket); id != Chains.END; id = store.chains.next(id)) {
                assertEquals(~bucket, store.entries.place(id));
                meet(store, id, bucket, seen);
            }
        }
        assertEquals(store.chains.size(), seen.cardinality());
    }

    private static void checkRuns(Store store, BitSet seen) {
        Runs runs = store.runs;
        int live = 0;
        for (int slot = 0, bucket = 0; slot < runs.end(); slot++) {
            while (!runs.isIn(slot, bucket)) {
                bucket++;
            }
            int id = runs.id(slot);
            assertEquals(
                    id == Runs.HOLE ? Float.NaN : store.entries.x(id),
                    Segments.getFloat(runs.slots, runs.columnX + slot));
            if (id != Runs.HOLE) {
                assertEquals(store.entries.y(id), Segments.getFloat(runs.slots, runs.columnY + slot));
                assertEquals(slot, store.entries.place(id));
                meet(store, id, bucket, seen);
                live++;
            }
        }
        assertEquals(runs.size(), live);
    }

    private static void meet(Store store, int id, int bucket, BitSet seen) {
        assertFalse(seen.get(id), "an id is stored once");
        seen.set(id);
        if (!store.bodies.contains(id)) {
            assertEquals(store.bucketAt(store.entries.x(id), store.entries.y(id), store.entries.z(id)), bucket);
        }
    }
}
