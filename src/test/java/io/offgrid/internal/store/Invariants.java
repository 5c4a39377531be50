package io.offgrid.internal.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Internals;
import io.offgrid.SpatialGrid;
import io.offgrid.internal.base.Segments;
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
        invariants.checkSortedSlots();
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
        for (int list = 0; list < chains.lists; list++) {
            checkList(chains, list);
            for (int id = chains.linkOf(chains.head(list)), before = -1;
                    id != Chains.END;
                    before = id, id = chains.next(id)) {
                meet(id, chains.bounds);
                assertEquals(ShapeKind.POINTS, shape.kind());
                assertTrue(chains.members.contains(id) && entries.location(id) < 0);
                assertTrue(before < 0 || entries.location(id) == ~before);
                int bucket = chains.cellMap.bucketAt(entries.x(id), entries.y(id), entries.z(id));
                assertEquals(bucket, list % chains.cellMap.buckets);
                assertEquals(bucket, chains.bucketOf(id));
            }
        }
        assertEquals(chains.members.size(), seen.cardinality());
    }

    /** Every link is in a list of its group, and every pointer before it has its tags. */
    private void checkList(Chains chains, int list) {
        LayerGroups groups = store.spec.groups();
        int commonBits = -1;
        for (int pointer = chains.head(list); pointer != Chains.EMPTY; ) {
            int link = chains.linkOf(pointer);
            int layers = entries.layers(link >> chains.linkBits);
            commonBits &= pointer;
            assertEquals(0, chains.tagsOf(layers) & ~commonBits);
            assertEquals(list / chains.cellMap.buckets, groups.of(layers));
            assertTrue(layers == 0 || (chains.groupsOn(Integer.highestOneBit(layers)) >> groups.of(layers) & 1) != 0);
            pointer = Segments.getInt(chains.next, link);
        }
    }

    private void checkBodyChains() {
        BodyChains chains = store.bodies;
        for (int list = 0; list < chains.lists; list++) {
            checkList(chains, list);
        }
        int[] counts = new int[BodyChains.OVERSIZED + 1];
        for (int id = chains.members.next(0); id >= 0; id = chains.members.next(id + 1)) {
            meet(id, chains.bounds);

            assertNotEquals(ShapeKind.POINTS, shape.kind());
            assertTrue(Entries.isChainedBody(entries.location(id)));
            counts[chains.tierOf(id)]++;
        }
        for (int tier = 0; tier < counts.length; tier++) {
            assertEquals(counts[tier], chains.countAt(tier));
            assertEquals(counts[tier] > 0, (chains.tiersInUse >> tier & 1) != 0);
        }
    }

    private void checkSortedSlots() {
        SortedSlots sorted = store.sorted;
        int holes = 0;
        int slot = 0;
        for (int number = 0; number < sorted.tableCount; number++) {
            SortedTable table = sorted.tables[number];
            assertEquals(slot, table.firstSlot);
            assertTrue(table.cellMap.buckets <= SortedSlots.maxBuckets(table.size()));
            for (; slot < table.endSlot; slot++) {
                if (sorted.id(slot) == SortedSlots.HOLE) {
                    assertTrue(Float.isNaN(sorted.anchor(slot, 0)) && sorted.layersAt(slot) == 0);
                    holes++;
                } else {
                    checkSlot(table, slot);
                }
            }
        }
        assertEquals(holes, sorted.holes());
    }

    private void checkSlot(SortedTable table, int slot) {
        SortedSlots sorted = store.sorted;
        int id = sorted.id(slot);
        meet(id, table.bounds);
        assertEquals(slot, entries.location(id));
        assertEquals(table.kind, shape.kind());
        assertEquals(table.group, store.spec.groups().of(entries.layers(id)));
        assertEquals(entries.layers(id), sorted.layersAt(slot));
        var inSlot = new Shape(store.space);
        sorted.loadShape(table, slot, inSlot);
        assertEquals(shape.radius, inSlot.radius, 0);
        for (int axis = 0; axis < store.space.dimensions; axis++) {
            assertEquals(shape.low(axis), inSlot.low(axis), 0);
            assertEquals(shape.high(axis), inSlot.high(axis), 0);
        }
        int layer = Integer.highestOneBit(entries.layers(id));
        var anchors = new Box();
        sorted.findAnchorsOn(table, layer, anchors);
        assertTrue(layer == 0 || anchors.holds(shape.lowX, shape.lowY, shape.lowZ));
        CellMap cellMap = table.cellMap;
        int bucket = table.firstBucket + cellMap.bucketAt(shape.lowX, shape.lowY, shape.lowZ);
        assertTrue(sorted.start(bucket) <= slot && slot < sorted.start(bucket + 1));
        for (int level = 0; level <= table.pyramid.top(); level++) {
            int layers = table.pyramid.layersAt(
                    level, cellMap.x.cell(shape.lowX), cellMap.y.cell(shape.lowY), cellMap.z.cell(shape.lowZ));
            assertEquals(0, entries.layers(id) & ~layers);
        }
    }

    /** Leaves the entry in {@link #shape}. */
    private void meet(int id, EntryBounds bounds) {
        assertFalse(seen.get(id), "an id is stored once");
        seen.set(id);
        entries.loadShape(id, shape);
        checkBounds(id, bounds);
    }

    private void checkBounds(int id, EntryBounds bounds) {
        assertTrue(bounds.encloses(shape));
        assertEquals(0, entries.layers(id) & ~bounds.layers);
        for (int mask : new int[] {-1, 1, 2, 6}) {
            assertTrue(!bounds.isAllOn(mask) || entries.onLayers(id, mask) == 1);
        }
    }
}
