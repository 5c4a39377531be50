package io.offgrid.internal.write;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Extremes;
import io.offgrid.internal.base.Rounds;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Envelope;
import io.offgrid.internal.geometry.Kind;
import io.offgrid.internal.geometry.Lattice;
import io.offgrid.internal.geometry.LayerBounds;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Pyramid;
import io.offgrid.internal.store.Runs;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.store.Table;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Ends a sort: with the ids in their slots, it fills the other columns, the envelopes and the pyramids. */
final class SlotFill {
    private final Space space;
    private final Entries entries;
    private final Runs runs;
    private final Rounds rounds;
    private final IdBatch[] batches;

    /** By task and table. */
    private final Envelope[][] envelopes;

    /** By task. The first is that of the runs. */
    private final LayerBounds[] layerBounds;

    private final IntConsumer fetchPass = this::fetch;
    private Envelope surveyed;
    private int tasks;

    SlotFill(Store store, Rounds rounds, IdBatch[] batches) {
        this.rounds = rounds;
        this.batches = batches;
        space = store.space;
        entries = store.entries;
        runs = store.runs;
        layerBounds = new LayerBounds[batches.length];
        Arrays.setAll(layerBounds, task -> task == 0 ? runs.layerBounds : new LayerBounds());
        envelopes = new Envelope[batches.length][runs.tables.length];
        for (Envelope[] ofTask : envelopes) {
            Arrays.setAll(ofTask, table -> new Envelope());
        }
    }

    /** Takes the anchors and layers of all entries together. */
    void run(Envelope surveyed, int tasks) {
        this.surveyed = surveyed;
        this.tasks = tasks;
        rounds.runToEnd(tasks, fetchPass);
        for (int task = 1; task < tasks; task++) {
            runs.layerBounds.add(layerBounds[task]);
        }
        if (surveyed.hasEqualLayers()) {
            runs.layerBounds.add(surveyed.layers, surveyed);
        }
        for (int index = 0, firstWord = 0; index < runs.tableCount; index++) {
            Table table = runs.tables[index];
            table.envelope.clear();
            for (int task = 0; task < tasks; task++) {
                table.envelope.add(envelopes[task][index]);
            }
            if (!table.lattice.isHashed || !fillSparsePyramid(table, firstWord)) {
                fillDensePyramid(table, firstWord);
            }
            table.pyramid.finish();
            firstWord += Pyramid.maxWords(table.scanLength());
        }
    }

    private void fetch(int task) {
        IdBatch batch = batches[task];
        layerBounds[task].clear();
        int first = Rounds.boundary(runs.end(), task, tasks);
        int end = Rounds.boundary(runs.end(), task + 1, tasks);
        for (int index = 0; index < runs.tableCount; index++) {
            Table table = runs.tables[index];
            Envelope envelope = envelopes[task][index];
            envelope.clear();
            if (!space.is3D) {
                envelope.addAnchors(2, 0, 0);
            }
            int last = Math.min(end, table.endSlot);
            for (int slot = Math.max(first, table.firstSlot); slot < last; slot += batch.count) {
                batch.setListed(Math.min(batch.size, last - slot));
                Segments.read(runs.slots, slot, batch.ids, 0, batch.count);
                fetchLayers(batch, slot, envelope);
                fetchShapes(batch, slot, table.kind, envelope);
                if (!surveyed.hasEqualLayers()) {
                    boundLayers(batch, slot, layerBounds[task]);
                }
            }
        }
    }

    private void fetchLayers(IdBatch batch, int slot, Envelope envelope) {
        int[] layers = batch.spareInts;
        if (surveyed.hasEqualLayers()) {
            Arrays.fill(layers, 0, batch.count, surveyed.layers);
            envelope.addLayers(surveyed.layers);
        } else {
            batch.read(entries.layers, layers);
            envelope.addLayers(layers, batch.count);
        }
        Segments.write(runs.slots, runs.layers + slot, layers, batch.count);
    }

    /** The batch still holds the layers. */
    private void boundLayers(IdBatch batch, int slot, LayerBounds bounds) {
        bounds.addLayers(batch.spareInts, batch.count);
        for (int axis = 0; axis < space.dimensions; axis++) {
            Segments.read(runs.slots, runs.low(axis) + slot, batch.spareFloats, 0, batch.count);
            bounds.addCoordinates(axis, batch.spareInts, batch.spareFloats, batch.count);
        }
    }

    private void fetchShapes(IdBatch batch, int slot, Kind kind, Envelope envelope) {
        int count = batch.count;
        Extremes extremes = batch.extremes;
        float[] lows = batch.spareFloats;
        float[] others = batch.floats[0];
        for (int axis = 0; axis < space.dimensions; axis++) {
            batch.read(entries.lows[axis], lows);
            Segments.write(runs.slots, runs.low(axis) + slot, lows, count);
            extremes.of(lows, count);
            envelope.addAnchors(axis, extremes.min, extremes.max);
            if (kind == Kind.BOXES) {
                batch.read(entries.highs[axis], others);
                space.ruler(axis).unwrapAll(lows, others, count);
                Segments.write(runs.slots, runs.high(axis) + slot, others, count);
                Survey.turnHighsIntoSizes(space.ruler(axis), lows, others, count);
                envelope.addSize(axis, extremes.of(others, count).max);
            }
        }
        if (kind == Kind.BALLS) {
            batch.read(entries.radii, others);
            Segments.write(runs.slots, runs.radii + slot, others, count);
            envelope.radius = Math.max(envelope.radius, extremes.of(others, count).max);
        }
    }

    private void fillDensePyramid(Table table, int firstWord) {
        Lattice lattice = table.lattice;
        table.pyramid.plan(table.scanLength(), firstWord);
        if (table.pyramid.top() == 0) {
            table.pyramid.addToLeaf(
                    table.pyramid.leafAt(lattice.x.first, lattice.y.first, lattice.z.first), table.envelope.layers);
        } else {
            for (int z = 0; z <= lattice.z.last; z++) {
                for (int y = 0; y <= lattice.y.last; y++) {
                    fillLeavesOfRow(table, y, z);
                }
            }
        }
    }

    private void fillLeavesOfRow(Table table, int y, int z) {
        int leaf = table.pyramid.leafAt(0, y, z);
        int step = 1 << table.pyramid.shift(0, 0);
        int bucket = table.firstBucket + table.lattice.row(y, z);
        int endBucket = bucket + table.lattice.x.count();
        for (int slot = runs.start(bucket); bucket < endBucket; leaf++) {
            bucket = Math.min(bucket + step, endBucket);
            int end = runs.start(bucket);
            table.pyramid.addToLeaf(leaf, layersIn(table.envelope, slot, end));
            slot = end;
        }
    }

    private int layersIn(Envelope envelope, int slot, int end) {
        if (envelope.hasEqualLayers()) {
            return envelope.layers & Bits.onesIfNegative(slot - end);
        }
        int layers = 0;
        for (; slot < end && layers != envelope.layers; slot++) {
            layers |= runs.layersAt(slot);
        }
        return layers;
    }

    /** Tries ever larger leaves. Hashing scatters the rows, so a try that is too fine runs out of room early. */
    private boolean fillSparsePyramid(Table table, int firstWord) {
        table.pyramid.startSparse();
        while (table.pyramid.planSparse(table.scanLength(), firstWord)) {
            if (addEverySlot(table)) {
                return !table.pyramid.isWasteful(table.scanLength());
            }
        }
        return false;
    }

    private boolean addEverySlot(Table table) {
        IdBatch batch = batches[0];
        int[][] cells = batch.ints;
        for (int slot = table.firstSlot; slot < table.endSlot; slot += batch.size) {
            int count = Math.min(batch.size, table.endSlot - slot);
            for (int axis = 0; axis < space.dimensions; axis++) {
                Segments.read(runs.slots, runs.low(axis) + slot, batch.spareFloats, 0, count);
                table.lattice.along(axis).cells(batch.spareFloats, cells[axis], count);
            }
            for (int i = 0; i < count; i++) {
                if (!table.pyramid.addSparse(cells[0][i], cells[1][i], cells[2][i], runs.layersAt(slot + i))) {
                    return false;
                }
            }
        }
        return true;
    }
}
