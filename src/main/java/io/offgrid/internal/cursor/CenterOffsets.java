package io.offgrid.internal.cursor;

import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.kernel.Hits;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.store.WorldEntries;

/** Works out offsets between centers by id, for the hits that no kernel gave one. */
final class CenterOffsets {
    private final Space space;
    private final Entries entries;
    private final WorldEntries world;

    CenterOffsets(Store store) {
        space = store.space;
        entries = store.entries;
        world = store.world;
    }

    /**
     * Writes the offsets from an index on, if they are wanted: from each hit's owner, or without owners from one id.
     */
    void write(int subject, Hits hits, int from) {
        write(subject, hits.owners, hits.ids, hits, from);
    }

    /** Writes the offsets of pairs the other way around, from each hit to its owner. */
    void writeReversed(Hits hits, int from) {
        write(0, hits.ids, hits.owners, hits, from);
    }

    private void write(int subject, int[] starts, int[] ends, Hits hits, int from) {
        for (int i = from; hits.hasOffsets && space.isDouble && i < hits.count; i++) {
            int start = starts == null ? subject : starts[i];
            hits.offsetsX[i] = offsetInDouble(0, start, ends[i]);
            hits.offsetsY[i] = offsetInDouble(1, start, ends[i]);
            if (space.is3D) {
                hits.offsetsZ[i] = offsetInDouble(2, start, ends[i]);
            }
        }
        for (int i = from; hits.hasOffsets && !space.isDouble && i < hits.count; i++) {
            int start = starts == null ? subject : starts[i];
            hits.offsetsX[i] = offset(space.x, entries.x(start), entries.x(ends[i]));
            hits.offsetsY[i] = offset(space.y, entries.y(start), entries.y(ends[i]));
            if (space.is3D) {
                hits.offsetsZ[i] = offset(space.z, entries.z(start), entries.z(ends[i]));
            }
        }
    }

    private float offsetInDouble(int axis, int start, int end) {
        return (float) space.world(axis).offset(world.center(start, axis), world.center(end, axis));
    }

    private static float offset(AxisMetric metric, float from, float to) {
        return metric.wraps ? metric.offset(from, to) : to - from;
    }
}
