package io.offgrid.internal.sort;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Extremes;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** What a sort must know before it can plan: where some entries are anchored, their layers, and their size classes. */
final class EntryStats {
    private static final int FEW_CLASSES = 5;

    /** The box around the anchors, and the layers. Its sizes and radius stay 0. */
    final EntryBounds anchors = new EntryBounds();

    final int[] classCounts;

    private final Space space;
    private final Entries entries;
    private final SizeClasses classes;

    EntryStats(Store store, SizeClasses classes) {
        this.classes = classes;
        space = store.space;
        entries = store.entries;
        classCounts = new int[classes.count];
    }

    /**
     * Gathers the statistics of the ids that a batch has been started on. If the grid has bodies, it notes each one's
     * class by id.
     */
    void run(IdBatch batch, MemorySegment classById) {
        anchors.clear();
        Arrays.fill(classCounts, 0);
        while (batch.next()) {
            batch.read(entries.layers, batch.spareInts);
            anchors.addLayers(batch.spareInts, batch.count);
            boolean hasBoxes = false;
            for (int axis = 0; axis < space.dimensions; axis++) {
                int[] lows = batch.spareInts;
                batch.read(entries.lows[axis], lows);
                Extremes extremes = batch.extremes.ofBits(lows, batch.count);
                anchors.addAnchors(axis, extremes.min, extremes.max);
                if (entries.hasBodies && !hasBoxes) {
                    batch.read(entries.highs[axis], batch.ints[0]);
                    hasBoxes = !Arrays.equals(lows, 0, batch.count, batch.ints[0], 0, batch.count);
                }
            }
            if (entries.hasBodies) {
                classify(batch, hasBoxes, classById);
            } else {
                classCounts[0] += batch.count;
            }
        }
        if (!space.is3D) {
            anchors.addAnchors(2, 0, 0);
        }
    }

    static void turnHighsIntoSizes(AxisMetric metric, float[] lows, float[] highs, int count) {
        metric.unwrapAll(lows, highs, count);
        for (int i = 0; i < count; i++) {
            highs[i] -= lows[i];
        }
    }

    private void classify(IdBatch batch, boolean hasBoxes, MemorySegment classById) {
        int[] found = batch.spareInts;
        batch.read(entries.radii, found);
        classes.turnRadiiIntoClasses(found, batch.count);
        if (hasBoxes) {
            for (int axis = 0; axis < space.dimensions; axis++) {
                batch.read(entries.lows[axis], batch.spareFloats);
                batch.read(entries.highs[axis], batch.floats[axis]);
                turnHighsIntoSizes(space.metric(axis), batch.spareFloats, batch.floats[axis], batch.count);
                // The JIT vectorizes no cast to bits, so the sizes get theirs by a copy through the classes' column.
                batch.write(classById, batch.floats[axis]);
                batch.read(classById, batch.ints[axis]);
            }
            classes.addBoxes(batch.ints, found, batch.count);
        }
        batch.write(classById, found);
        countClasses(found, batch.count);
    }

    /** Adding to one counter again and again waits for each store, so a few classes get a vectorized pass each. */
    private void countClasses(int[] found, int count) {
        int least = Integer.MAX_VALUE;
        int greatest = 0;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, found[i]);
            greatest = Math.max(greatest, found[i]);
        }
        if (greatest - least >= FEW_CLASSES) {
            for (int i = 0; i < count; i++) {
                classCounts[found[i]]++;
            }
            return;
        }
        for (int sizeClass = least; sizeClass <= greatest; sizeClass++) {
            int others = 0;
            for (int i = 0; i < count; i++) {
                others += Bits.oneUnlessZero(found[i] ^ sizeClass);
            }
            classCounts[sizeClass] += count - others;
        }
    }

    boolean hasBodiesOfSeveralClasses() {
        int inUse = 0;
        for (int sizeClass = 1; sizeClass < classCounts.length; sizeClass++) {
            inUse += classCounts[sizeClass] > 0 ? 1 : 0;
        }
        return inUse > 1;
    }

    void add(EntryStats other) {
        anchors.add(other.anchors);
        for (int sizeClass = 0; sizeClass < classCounts.length; sizeClass++) {
            classCounts[sizeClass] += other.classCounts[sizeClass];
        }
    }
}
