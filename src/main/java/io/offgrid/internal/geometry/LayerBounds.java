package io.offgrid.internal.geometry;

/**
 * Boxes around the anchors of entries, by their lowest layer. Teams and kinds often keep to their own part of a world,
 * and a masked search gains from knowing exactly where that ends.
 */
public final class LayerBounds {
    private static final int STRIDE = 6;

    /** Per group, the least and greatest coordinate along each axis. */
    private final float[] edges = new float[Integer.SIZE * STRIDE];

    /** Per group, the layers of its entries. */
    private final int[] layers = new int[Integer.SIZE];

    /** A bit per group in use. */
    private int lowestLayersInUse;

    public void clear() {
        lowestLayersInUse = 0;
    }

    /** Adds entries on the same layers that lie in a box. */
    public void add(int entryLayers, Box anchors) {
        int lowest = open(entryLayers);
        for (int axis = 0; axis < 3; axis++) {
            stretch(lowest * STRIDE + 2 * axis, anchors.low(axis), anchors.high(axis));
        }
    }

    public void add(int entryLayers, float x, float y, float z) {
        int at = open(entryLayers) * STRIDE;
        stretch(at, x, x);
        stretch(at + 2, y, y);
        stretch(at + 4, z, z);
    }

    /** Notes the layers of some entries. Each axis must follow, by {@link #addCoordinates}. */
    public void addLayers(int[] entryLayers, int count) {
        for (int i = 0; i < count; i++) {
            int lowest = lowestLayerOf(entryLayers[i]);
            if ((lowestLayersInUse >> lowest & 1) == 0 || (entryLayers[i] & ~layers[lowest]) != 0) {
                open(entryLayers[i]);
            }
        }
    }

    public void addCoordinates(int axis, int[] entryLayers, float[] coordinates, int count) {
        for (int i = 0; i < count; i++) {
            stretch(lowestLayerOf(entryLayers[i]) * STRIDE + 2 * axis, coordinates[i], coordinates[i]);
        }
    }

    /** Hidden entries share the group of the first layer, which does no harm. */
    private static int lowestLayerOf(int entryLayers) {
        return Integer.numberOfTrailingZeros(entryLayers) & (Integer.SIZE - 1);
    }

    private int open(int entryLayers) {
        int lowest = lowestLayerOf(entryLayers);
        if ((lowestLayersInUse >> lowest & 1) == 0) {
            lowestLayersInUse |= 1 << lowest;
            layers[lowest] = 0;
            for (int at = lowest * STRIDE; at < (lowest + 1) * STRIDE; at += 2) {
                edges[at] = Float.POSITIVE_INFINITY;
                edges[at + 1] = Float.NEGATIVE_INFINITY;
            }
        }
        layers[lowest] |= entryLayers | 1 << lowest;
        return lowest;
    }

    private void stretch(int at, float low, float high) {
        if (high > edges[at + 1]) {
            edges[at + 1] = high;
        }
        if (low < edges[at]) {
            edges[at] = low;
        }
    }

    public void add(LayerBounds other) {
        for (int rest = other.lowestLayersInUse; rest != 0; rest &= rest - 1) {
            int lowest = Integer.numberOfTrailingZeros(rest);
            open(other.layers[lowest]);
            for (int at = lowest * STRIDE; at < (lowest + 1) * STRIDE; at += 2) {
                stretch(at, other.edges[at], other.edges[at + 1]);
            }
        }
    }

    /** Sets a box to one that holds the anchor of every entry on a mask. */
    public void findAnchorsOn(int layerMask, Box into) {
        float far = Float.POSITIVE_INFINITY;
        into.setEdges(far, far, far, -far, -far, -far);
        for (int rest = lowestLayersInUse; rest != 0; rest &= rest - 1) {
            int lowest = Integer.numberOfTrailingZeros(rest);
            if ((layers[lowest] & layerMask) != 0) {
                int at = lowest * STRIDE;
                into.enclose(edges[at], edges[at + 2], edges[at + 4], edges[at + 1], edges[at + 3], edges[at + 5]);
            }
        }
    }
}
