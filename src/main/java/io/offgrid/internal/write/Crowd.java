package io.offgrid.internal.write;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.Envelope;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.store.Table;

/** Finds the box that holds most of a table's entries, from a sample that depends on the contents alone. */
final class Crowd {
    private static final int SAMPLES = 64;

    /** How far past the sample the box reaches, as a share of the sample's length. */
    private static final float MARGIN = 0.25f;

    private final Entries entries;
    private final int dimensions;
    private final Box box = new Box();

    /** Two halves of the sample. An outlier rarely stretches both. */
    private final Envelope[] halves = {new Envelope(), new Envelope()};

    Crowd(Store store) {
        entries = store.entries;
        dimensions = store.space.dimensions;
    }

    /** The place of each entry must hold its bucket. */
    Box around(Table table, Box anchors) {
        halves[0].clear();
        halves[1].clear();
        int endId = entries.present.end();
        for (int sample = 0; sample < SAMPLES; sample++) {
            int end = (int) ((sample + 1L) * endId / SAMPLES);
            int id = firstMember(table, (int) ((long) sample * endId / SAMPLES), end);
            if (id != IdSet.NONE) {
                halves[sample % 2].addAnchor(entries.anchor(id, 0), entries.anchor(id, 1), entries.anchor(id, 2));
            }
        }
        box.setEdges(anchors);
        for (int axis = 0; axis < dimensions; axis++) {
            float low = Math.max(halves[0].low(axis), halves[1].low(axis));
            float high = Math.min(halves[0].high(axis), halves[1].high(axis));
            if (low <= high) {
                float margin = MARGIN * (high - low);
                box.setSide(axis, Math.max(low - margin, box.low(axis)), Math.min(high + margin, box.high(axis)));
            }
        }
        return box;
    }

    private int firstMember(Table table, int from, int end) {
        for (int id = entries.present.next(from); id != IdSet.NONE && id < end; id = entries.present.next(id + 1)) {
            int bucket = Segments.getInt(entries.places, id) - table.firstBucket;
            if (bucket >= 0 && bucket < table.lattice.buckets) {
                return id;
            }
        }
        return IdSet.NONE;
    }
}
