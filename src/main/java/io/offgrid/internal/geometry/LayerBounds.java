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
    private int groups;

    public void clear() {
        groups = 0;
    }

    /** Adds entries on the same layers that lie in a box. */
    public void add(int entryLayers, Box anchors) {
        int group = open(entryLayers);
        for (int axis = 0; axis < 3; axis++) {
            stretch(group * STRIDE + 2 * axis, anchors.low(axis), anchors.high(axis));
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
            int group = groupOf(entryLayers[i]);
            if ((groups >> group & 1) == 0 || (entryLayers[i] & ~layers[group]) != 0) {
                open(entryLayers[i]);
            }
        }
    }

    public void addCoordinates(int axis, int[] entryLayers, float[] coordinates, int count) {
        for (int i = 0; i < count; i++) {
            stretch(groupOf(entryLayers[i]) * STRIDE + 2 * axis, coordinates[i], coordinates[i]);
        }
    }

    /** Hidden entries share the group of the first layer, which does no harm. */
    private static int groupOf(int entryLayers) {
        return Integer.numberOfTrailingZeros(entryLayers) & (Integer.SIZE - 1);
    }

    private int open(int entryLayers) {
        int group = groupOf(entryLayers);
        if ((groups >> group & 1) == 0) {
            groups |= 1 << group;
            layers[group] = 0;
            for (int at = group * STRIDE; at < (group + 1) * STRIDE; at += 2) {
                edges[at] = Float.POSITIVE_INFINITY;
                edges[at + 1] = Float.NEGATIVE_INFINITY;
            }
        }
        layers[group] |= entryLayers | 1 << group;
        return group;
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
        for (int rest = other.groups; rest != 0; rest &= rest - 1) {
            int group = Integer.numberOfTrailingZeros(rest);
            open(other.layers[group]);
            for (int at = group * STRIDE; at < (group + 1) * STRIDE; at += 2) {
                stretch(at, other.edges[at], other.edges[at + 1]);
            }
        }
    }

    /** Sets a box to one that holds the anchor of every entry on a mask. */
    public void findAnchorsOn(int layerMask, Box into) {
        float far = Float.POSITIVE_INFINITY;
        into.setEdges(far, far, far, -far, -far, -far);
        for (int rest = groups; rest != 0; rest &= rest - 1) {
            int group = Integer.numberOfTrailingZeros(rest);
            if ((layers[group] & layerMask) != 0) {
                int at = group * STRIDE;
                into.enclose(edges[at], edges[at + 2], edges[at + 4], edges[at + 1], edges[at + 3], edges[at + 5]);
            }
        }
    }
}
