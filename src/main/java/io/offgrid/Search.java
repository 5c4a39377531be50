package io.offgrid;

/**
 * Finds the entries in a region, each once, and sends those that pass the layer mask and the excluded id to a sink.
 * Every query is built on it. Each method returns false if the sink stopped it.
 */
final class Search {
    /** The most ids in one batch. A full buffer wastes at most this much scanning. */
    static final int BATCH = 256;

    static final int WORDS_PER_BATCH = BATCH / Long.SIZE;

    final Filters filters;
    final PointScan points;
    final BodyScan bodies;

    Search(Store store, Marks marks) {
        filters = new Filters(store);
        points = new PointScan(store, filters);
        bodies = new BodyScan(store, filters, marks);
    }

    static int[] newBatch() {
        return new int[BATCH + Kernel.PADDING];
    }

    /** Keeps the ids whose flag is 1, and returns their number. */
    static int keepFlagged(int[] ids, int[] flags, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            ids[kept] = ids[i];
            kept += flags[i];
        }
        return kept;
    }

    boolean overlapping(Shape box, Sink sink) {
        return points.inBox(box, sink) && bodies.overlapping(box, sink);
    }

    boolean within(Shape shape, float distance, Sink sink) {
        return points.within(shape, distance, sink) && bodies.within(shape, distance, sink);
    }
}
