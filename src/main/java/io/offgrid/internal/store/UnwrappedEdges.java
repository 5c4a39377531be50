package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getFloat;

/**
 * The edges of an entry's core as a plain interval around its center. Where the stored arc crosses a seam, the end on
 * the other side from the center is moved by a period.
 */
public final class UnwrappedEdges {
    private UnwrappedEdges() {}

    public static float low(Store store, int id, int axis) {
        float low = getFloat(store.entries.lows[axis], id);
        float high = getFloat(store.entries.highs[axis], id);
        if (low <= high) {
            return low;
        }
        float center = store.entries.coordinate(id, axis);
        return Math.min(center, isPastSeam(center, low, high) ? low - store.space.metric(axis).period : low);
    }

    public static float high(Store store, int id, int axis) {
        float low = getFloat(store.entries.lows[axis], id);
        float high = getFloat(store.entries.highs[axis], id);
        if (low <= high) {
            return high;
        }
        float center = store.entries.coordinate(id, axis);
        return Math.max(center, isPastSeam(center, low, high) ? high : high + store.space.metric(axis).period);
    }

    /** Rounding may leave a center just outside its arc, so this asks which end is nearer. */
    private static boolean isPastSeam(float center, float low, float high) {
        return center - high < low - center;
    }
}
