package io.offgrid.internal.sort;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Extremes;
import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.LayerBounds;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.LayerPyramid;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Ends a sort: with the ids in their slots, it fills the other columns, the bounds and the pyramids. */
final class SlotFill {
    private final Space space;
    private final Entries entries;
    private final SortedSlots sorted;
    private final ParallelPasses passes;
    private final IdBatch[] batches;

    /** By task and table. */
    private final EntryBounds[][] tableBounds;

    /** By task. The first is that of the group itself, into which the others are merged. */
    private final LayerBounds[] layerBounds;

    private final IntConsumer fetchPass = this::fetch;
    private EntryBounds overall;
    private int firstTable;
    private int tasks;

    SlotFill(Store store, ParallelPasses passes, IdBatch[] batches) {
        this.passes = passes;
        this.batches = batches;
        space = store.space;
        entries = store.entries;
        sorted = store.sorted;
        layerBounds = new LayerBounds[batches.length];
        Arrays.setAll(layerBounds, task -> task == 0 ? null : new LayerBounds());
        tableBounds = new EntryBounds[batches.length][sorted.maxTablesPerGroup()];
        for (EntryBounds[] ofTask : tableBounds) {
            Arrays.setAll(ofTask, table -> new EntryBounds());
        }
    }

    /** Fills the tables from one on, which are one group. {@code overall} bounds all their anchors and layers. */
    void run(int firstTable, EntryBounds overall, int tasks) {
        this.firstTable = firstTable;
        layerBounds[0] = sorted.layerBounds[sorted.tables[firstTable].group];
        this.overall = overall;
        this.tasks = tasks;
        passes.runToEnd(tasks, fetchPass);
        for (int task = 1; task < tasks; task++) {
            layerBounds[0].add(layerBounds[task]);
        }
        if (overall.hasEqualLayers()) {
            layerBounds[0].add(overall.layers, overall);
        }
        int firstWord = 0;
        for (int number = 0; number < firstTable; number++) {
            firstWord += LayerPyramid.maxWords(sorted.tables[number].size());
        }
        for (int number = firstTable; number < sorted.tableCount; number++) {
            SortedTable table = sorted.tables[number];
            table.bounds.clear();
            for (int task = 0; task < tasks; task++) {
                table.bounds.add(tableBounds[task][number - firstTable]);
            }
            if (!table.cellMap.isHashed || !fillSparsePyramid(table, firstWord)) {
                fillDensePyramid(table, firstWord);
            }
            table.pyramid.finish();
            firstWord += LayerPyramid.maxWords(table.size());
        }
    }

    private void fetch(int task) {
        IdBatch batch = batches[task];
        layerBounds[task].clear();
        int firstSlot = sorted.tables[firstTable].firstSlot;
        int first = firstSlot + ParallelPasses.boundary(sorted.end() - firstSlot, task, tasks);
        int end = firstSlot + ParallelPasses.boundary(sorted.end() - firstSlot, task + 1, tasks);
        for (int number = firstTable; number < sorted.tableCount; number++) {
            SortedTable table = sorted.tables[number];
            EntryBounds bounds = tableBounds[task][number - firstTable];
            bounds.clear();
            if (!space.is3D) {
                bounds.addAnchors(2, 0, 0);
            }
            int last = Math.min(end, table.endSlot);
            for (int slot = Math.max(first, table.firstSlot); slot < last; slot += batch.count) {
                batch.setListed(Math.min(batch.size, last - slot));
                Segments.read(sorted.slots, slot, batch.ids, 0, batch.count);
                fetchLayers(batch, slot, bounds);
                fetchShapes(batch, slot, table.kind, bounds);
                if (!overall.hasEqualLayers()) {
                    boundLayers(batch, slot, layerBounds[task]);
                }
            }
        }
    }

    private void fetchLayers(IdBatch batch, int slot, EntryBounds bounds) {
        int[] layers = batch.spareInts;
        if (overall.hasEqualLayers()) {
            Arrays.fill(layers, 0, batch.count, overall.layers);
            bounds.addLayers(overall.layers);
        } else {
            batch.read(entries.layers, layers);
            bounds.addLayers(layers, batch.count);
        }
        Segments.write(sorted.slots, sorted.layers + slot, layers, batch.count);
    }

    /** Adds a batch to the layer bounds. Its {@code spareInts} must still hold the layers from {@link #fetchLayers}. */
    private void boundLayers(IdBatch batch, int slot, LayerBounds bounds) {
        bounds.addLayers(batch.spareInts, batch.count);
        for (int axis = 0; axis < space.dimensions; axis++) {
            Segments.read(sorted.slots, sorted.low(axis) + slot, batch.spareFloats, 0, batch.count);
            bounds.addCoordinates(axis, batch.spareInts, batch.spareFloats, batch.count);
        }
    }

    private void fetchShapes(IdBatch batch, int slot, ShapeKind kind, EntryBounds bounds) {
        int count = batch.count;
        Extremes extremes = batch.extremes;
        float[] lows = batch.spareFloats;
        float[] others = batch.floats[0];
        for (int axis = 0; axis < space.dimensions; axis++) {
            batch.read(entries.lows[axis], lows);
            Segments.write(sorted.slots, sorted.low(axis) + slot, lows, count);
            if (sorted.tableCount == firstTable + 1) {
                bounds.addAnchors(axis, overall.low(axis), overall.high(axis));
            } else {
                Segments.read(sorted.slots, sorted.low(axis) + slot, batch.ints[0], 0, count);
                bounds.addAnchors(axis, extremes.ofBits(batch.ints[0], count).min, extremes.max);
            }
            if (kind == ShapeKind.BOXES) {
                batch.read(entries.highs[axis], others);
                space.metric(axis).unwrapAll(lows, others, count);
                Segments.write(sorted.slots, sorted.high(axis) + slot, others, count);
                EntryStats.turnHighsIntoSizes(space.metric(axis), lows, others, count);
                bounds.addSize(axis, extremes.of(others, count).max);
            }
        }
        if (kind == ShapeKind.BALLS) {
            int[] radii = batch.ints[0];
            batch.read(entries.radii, radii);
            Segments.write(sorted.slots, sorted.radii + slot, radii, count);
            bounds.radius = Math.max(bounds.radius, extremes.ofBits(radii, count).max);
        }
    }

    private void fillDensePyramid(SortedTable table, int firstWord) {
        CellMap cellMap = table.cellMap;
        table.pyramid.plan(table.size(), firstWord);
        if (table.pyramid.top() == 0) {
            table.pyramid.addToLeaf(
                    table.pyramid.leafAt(cellMap.x.first, cellMap.y.first, cellMap.z.first), table.bounds.layers);
        } else {
            for (int z = 0; z <= cellMap.z.last; z++) {
                for (int y = 0; y <= cellMap.y.last; y++) {
                    fillLeavesOfRow(table, y, z);
                }
            }
        }
    }

    private void fillLeavesOfRow(SortedTable table, int y, int z) {
        int leaf = table.pyramid.leafAt(0, y, z);
        int leafWidth = 1 << table.pyramid.shift(0, 0);
        int bucket = table.firstBucket + table.cellMap.row(y, z);
        int endBucket = bucket + table.cellMap.x.count();
        for (int slot = sorted.start(bucket); bucket < endBucket; leaf++) {
            bucket = Math.min(bucket + leafWidth, endBucket);
            int end = sorted.start(bucket);
            table.pyramid.addToLeaf(leaf, layersIn(table.bounds, slot, end));
            slot = end;
        }
    }

    private int layersIn(EntryBounds bounds, int slot, int end) {
        if (bounds.hasEqualLayers()) {
            return bounds.layers & Bits.onesIfNegative(slot - end);
        }
        int layers = 0;
        for (; slot < end && layers != bounds.layers; slot++) {
            layers |= sorted.layersAt(slot);
        }
        return layers;
    }

    /**
     * Tries ever larger leaves until the nodes fit, and returns whether the pyramid is worth keeping. Hashing scatters
     * the rows of cells over the slots, so a try with too small leaves runs out of room early and costs little.
     */
    private boolean fillSparsePyramid(SortedTable table, int firstWord) {
        table.pyramid.startSparse();
        while (table.pyramid.planSparse(table.size(), firstWord)) {
            if (addEverySlot(table)) {
                return !table.pyramid.isWasteful(table.size());
            }
        }
        return false;
    }

    private boolean addEverySlot(SortedTable table) {
        IdBatch batch = batches[0];
        int[][] cells = batch.ints;
        for (int slot = table.firstSlot; slot < table.endSlot; slot += batch.size) {
            int count = Math.min(batch.size, table.endSlot - slot);
            for (int axis = 0; axis < space.dimensions; axis++) {
                Segments.read(sorted.slots, sorted.low(axis) + slot, batch.spareFloats, 0, count);
                table.cellMap.along(axis).cells(batch.spareFloats, cells[axis], count);
            }
            for (int i = 0; i < count; i++) {
                if (!table.pyramid.addSparse(cells[0][i], cells[1][i], cells[2][i], sorted.layersAt(slot + i))) {
                    return false;
                }
            }
        }
        return true;
    }
}
