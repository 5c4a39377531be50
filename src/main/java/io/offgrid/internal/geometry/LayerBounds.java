package io.offgrid.internal.geometry;

/**
 * A box of anchors for each of the 32 layers, around the entries whose lowest layer it is. Teams and kinds often keep
 * to their own area of a world, so a search with a layer mask can skip everything outside these boxes.
 */
public final class LayerBounds {
    private static final int STRIDE = 6;

    /** Per lowest layer, the least and greatest coordinate along each axis. */
    private final float[] edges = new float[Integer.SIZE * STRIDE];

    /** Per lowest layer, all the layers of its entries. */
    private final int[] layers = new int[Integer.SIZE];

    /** A bit for each layer that is the lowest of some entry. The arrays are stale for the other layers. */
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

    /** Records the layers of some entries. The caller must then call {@link #addCoordinates} for each axis. */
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

    /** An entry on no layer counts toward layer 0, which can only make that box larger than it need be. */
    private static int lowestLayerOf(int entryLayers) {
        return Integer.numberOfTrailingZeros(entryLayers) & (Integer.SIZE - 1);
    }

    /** Records an entry's layers and returns the lowest, whose box starts out empty on first use. */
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
