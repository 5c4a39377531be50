package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.scan.Hits;
import io.offgrid.internal.scan.Probes;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Finds the pairs of a few consecutive slots together, so that one call of a kernel serves them all and writes straight
 * into the caller's arrays. First come those of {@link PairGroups}. The rest are by table, then by image across
 * the seams, then as {@link BatchCover} lists the ranges.
 */
final class PairBatch {
    private static final int NONE = -1;

    private final Space space;
    private final Entries entries;
    private final SortedSlots sorted;
    private final Pass pass;
    private final Probes probes = new Probes();
    private final BatchCover cover;

    /** Null in a small grid. */
    private final PairGroups groups;

    private final Images images;
    private final Probe subject;
    private final Shape partner;

    /** Takes the few pairs that end a caller's arrays, where a kernel has no room. */
    private final Hits spare = new Hits();

    private int spareTaken;

    // Indexes of tables: that of the subjects, and the one being searched.
    private int own;
    private int target;

    private int firstSlot;
    private int count;
    private Match match = Match.ROUND;

    PairBatch(Store store, Pass pass) {
        this.pass = pass;
        space = store.space;
        entries = store.entries;
        sorted = store.sorted;
        cover = new BatchCover(store, probes);
        groups = store.capacity < PairGroups.MIN_CAPACITY ? null : new PairGroups(store, probes);
        images = new Images(space);
        subject = new Probe(space);
        partner = new Shape(space);
        spare.start(new int[2 * Batches.PADDING], 2 * Batches.PADDING);
        spare.owners = new int[spare.room];
    }

    void start(float distance, int layerMask) {
        subject.within(distance);
        probes.layerMask = layerMask;
        own = NONE;
        target = NONE;
        cover.finish();
        startGroups(0);
        spare.count = 0;
        spareTaken = 0;
    }

    /** Whether it can take the subjects of a table: not if they are rare, or a window could meet its own image. */
    boolean serves(int table) {
        if (own == table) {
            return true;
        }
        EntryBounds subjects = sorted.tables[table].bounds;
        for (int index = 0; index <= table; index++) {
            SortedTable other = sorted.tables[index];
            if (!other.bounds.isAllOn(probes.layerMask)
                    && other.pyramid.isRare(probes.layerMask)
                    && (other.bounds.layers & probes.layerMask) != 0) {
                return false;
            }
            float margin = margin(subjects, other.bounds);
            for (int axis = 0; axis < space.dimensions; axis++) {
                float length = subjects.size(axis) + 2 * margin + other.bounds.size(axis);
                if (space.metric(axis).wraps && !Window.isShorterThanPeriod(space, axis, length)) {
                    return false;
                }
            }
        }
        own = table;
        return true;
    }

    private float margin(EntryBounds subjects, EntryBounds others) {
        return space.reach(subject.distance + (subjects.radius + others.radius));
    }

    /** Takes slots of the table that it last said it serves. */
    void load(int firstSlot, int count) {
        this.firstSlot = firstSlot;
        this.count = count;
        loadProbes();
        target = own + 1;
        images.finish();
        startGroups(sorted.tables[own].kind == ShapeKind.POINTS ? count : 0);
    }

    private void startGroups(int points) {
        if (groups != null) {
            groups.start(own, subject.distance, points, firstSlot);
        }
    }

    private void loadProbes() {
        SortedTable table = sorted.tables[own];
        probes.load(sorted, table, firstSlot, count);
        for (int probe = 0; !table.bounds.isAllOn(probes.layerMask) && probe < count; probe++) {
            if ((sorted.layersAt(firstSlot + probe) & probes.layerMask) == 0) {
                probes.values[Probes.LOW_X + probe] = Float.NaN; // like a hole, it then meets nothing
            }
        }
    }

    /** Writes some more pairs, possibly none. Returns false if the batch is done. */
    boolean emit(Hits out) {
        if (spareTaken < spare.count) {
            int before = out.count;
            int taken = Math.min(spare.count - spareTaken, out.room - before);
            System.arraycopy(spare.owners, spareTaken, out.owners, before, taken);
            System.arraycopy(spare.ids, spareTaken, out.ids, before, taken);
            spareTaken += taken;
            out.count += taken;
            pass.writePairOffsets(out, before);
            return true;
        }
        boolean isGrouped = groups != null && groups.hasMembers();
        while (!isGrouped && !cover.hasRanges()) {
            if (!nextImage()) {
                return false;
            }
        }
        if (!out.hasRoom()) {
            spare.count = 0;
            spareTaken = 0;
        }
        Hits into = out.hasRoom() ? out : spare;
        if (isGrouped) {
            groups.scan(into);
        } else {
            scan(into);
        }
        return true;
    }

    private void scan(Hits into) {
        int before = into.count;
        match.run(sorted, sorted.tables[target], cover.ranges, probes, into);
        if (match == Match.ROUGH) {
            keepMatching(into, before);
        }
        if (match != Match.ROUND) {
            pass.writePairOffsets(into, before);
        }
    }

    private void keepMatching(Hits pairs, int from) {
        int kept = from;
        for (int i = from; i < pairs.count; i++) {
            entries.loadShape(pairs.owners[i], subject);
            entries.loadShape(pairs.ids[i], partner);
            pairs.owners[kept] = pairs.owners[i];
            pairs.ids[kept] = pairs.ids[i];
            kept += subject.matches(partner) ? 1 : 0;
        }
        pairs.count = kept;
    }

    /** Aims the probes at the next image, or the next table. Returns false after the last. */
    @SuppressWarnings("ReferenceEquality") // storing a reference costs a GC barrier
    private boolean nextImage() {
        if (target == NONE) {
            return false;
        }
        if (match == Match.ROUGH) {
            loadProbes(); // the last image moved them
        }
        SortedTable subjects = sorted.tables[own];
        if (!images.next() && !nextTable(subjects)) {
            return false;
        }
        SortedTable table = sorted.tables[target];
        subject.radius = subjects.bounds.radius;
        Match exact = Match.of(subject, subjects.kind != ShapeKind.BOXES, table.kind);
        Match here = images.isShifted() ? exact.acrossSeam() : exact;
        if (match != here) {
            match = here;
        }
        probes.distance = here.distanceFor(subject, subject.radius + table.bounds.radius);
        probes.isFiltered = !table.bounds.isAllOn(probes.layerMask);
        probes.setShifts(images.shift(0), images.shift(1), images.shift(2));
        if (here == Match.ROUGH) {
            probes.applyShifts(count);
        }
        int done = groups != null && target == own && !images.isShifted() ? groups.taken : 0;
        cover.start(target, subject.distance, count, target == own ? firstSlot : BatchCover.ALL_AROUND, done);
        return true;
    }

    private boolean nextTable(SortedTable subjects) {
        do {
            target--;
        } while (target != NONE && (sorted.tables[target].bounds.layers & probes.layerMask) == 0);
        if (target != NONE) {
            EntryBounds others = sorted.tables[target].bounds;
            images.start(probes, count, margin(subjects.bounds, others), others);
        }
        return target != NONE;
    }
}
