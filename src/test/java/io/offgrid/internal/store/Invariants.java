package io.offgrid.internal.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Internals;
import io.offgrid.SpatialGrid;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.ShapeKind;
import java.util.BitSet;

/** Checks a grid's internals against each other, which finds damage before a query happens to meet it. */
public final class Invariants {
    private final Store store;
    private final Entries entries;
    private final BitSet seen = new BitSet();
    private final Shape shape;

    private Invariants(Store store) {
        this.store = store;
        entries = store.entries;
        shape = new Shape(store.space);
    }

    public static void check(SpatialGrid grid) {
        var invariants = new Invariants(Internals.store(grid));
        invariants.checkPointChains();
        invariants.checkBodyChains();
        invariants.checkRuns();
        invariants.checkPresence();
    }

    private void checkPresence() {
        assertEquals(store.size(), seen.cardinality());
        assertEquals(seen.length(), entries.present.end());
        for (int id = 0; id < store.capacity; id++) {
            assertEquals(seen.get(id), entries.present.contains(id));
        }
    }

    private void checkPointChains() {
        PointChains chains = store.points;
        for (int bucket = 0; bucket < chains.cellMap.buckets; bucket++) {
            for (int id = chains.head(bucket), before = -1; id != Chains.END; before = id, id = chains.next(id)) {
                meet(id, chains.bounds);
                assertEquals(ShapeKind.POINTS, shape.kind());
                assertTrue(chains.members.contains(id) && entries.place(id) < 0);
                assertTrue(before < 0 || entries.place(id) == ~before);
                assertEquals(chains.cellMap.bucketAt(entries.x(id), entries.y(id), entries.z(id)), bucket);
            }
        }
        assertEquals(chains.members.size(), seen.cardinality());
    }

    private void checkBodyChains() {
        BodyChains chains = store.bodies;
        int[] counts = new int[BodyChains.OVERSIZED + 1];
        for (int id = chains.members.next(0); id >= 0; id = chains.members.next(id + 1)) {
            meet(id, chains.bounds);

            assertNotEquals(ShapeKind.POINTS, shape.kind());
            assertTrue(Entries.isChainedBody(entries.place(id)));
            counts[chains.tierOf(id)]++;
        }
        for (int level = 0; level < counts.length; level++) {
            assertEquals(counts[level], chains.countAt(level));
            assertEquals(counts[level] > 0, (chains.tiersInUse >> level & 1) != 0);
        }
    }

    private void checkRuns() {
        SortedSlots runs = store.sorted;
        int holes = 0;
        int slot = 0;
        for (int index = 0; index < runs.tableCount; index++) {
            SortedTable table = runs.tables[index];
            assertEquals(slot, table.firstSlot);
            assertTrue(table.cellMap.buckets <= SortedSlots.maxBuckets(table.size()));
            for (; slot < table.endSlot; slot++) {
                if (runs.id(slot) == SortedSlots.HOLE) {
                    assertTrue(Float.isNaN(runs.anchor(slot, 0)) && runs.layersAt(slot) == 0);
                    holes++;
                } else {
                    checkSlot(table, slot);
                }
            }
        }
        assertEquals(holes, runs.holes());
    }

    private void checkSlot(SortedTable table, int slot) {
        SortedSlots runs = store.sorted;
        int id = runs.id(slot);
        meet(id, table.bounds);
        assertEquals(slot, entries.place(id));
        assertEquals(table.kind, shape.kind());
        assertEquals(entries.layers(id), runs.layersAt(slot));
        var sorted = new Shape(store.space);
        runs.loadShape(table, slot, sorted);
        assertEquals(shape.radius, sorted.radius, 0);
        for (int axis = 0; axis < store.space.dimensions; axis++) {
            assertEquals(shape.low(axis), sorted.low(axis), 0);
            assertEquals(shape.high(axis), sorted.high(axis), 0);
        }
        int layer = Integer.highestOneBit(entries.layers(id));
        var anchors = new Box();
        runs.findAnchorsOn(table, layer, anchors);
        assertTrue(layer == 0 || anchors.holds(shape.lowX, shape.lowY, shape.lowZ));
        CellMap lattice = table.cellMap;
        int bucket = table.firstBucket + lattice.bucketAt(shape.lowX, shape.lowY, shape.lowZ);
        assertTrue(runs.start(bucket) <= slot && slot < runs.start(bucket + 1));
        for (int level = 0; level <= table.pyramid.top(); level++) {
            int layers = table.pyramid.layersAt(
                    level, lattice.x.cell(shape.lowX), lattice.y.cell(shape.lowY), lattice.z.cell(shape.lowZ));
            assertEquals(0, entries.layers(id) & ~layers);
        }
    }

    /** Leaves the entry in {@link #shape}. */
    private void meet(int id, EntryBounds envelope) {
        assertFalse(seen.get(id), "an id is stored once");
        seen.set(id);
        entries.loadShape(id, shape);
        checkEnvelope(id, envelope);
    }

    private void checkEnvelope(int id, EntryBounds envelope) {
        assertTrue(envelope.covers(shape));
        assertEquals(0, entries.layers(id) & ~envelope.layers);
        for (int mask : new int[] {-1, 1, 2, 6}) {
            assertTrue(!envelope.isAllOn(mask) || entries.onLayers(id, mask) == 1);
        }
    }
}
