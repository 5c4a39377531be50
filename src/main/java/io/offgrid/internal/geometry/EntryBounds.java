package io.offgrid.internal.geometry;

import java.util.Arrays;

/**
 * Bounds on a set of entries: the box around their anchors, their largest sizes, and their layers. Writes only loosen
 * it.
 */
public final class EntryBounds extends Box {
    /**
     * Sizes are scaled up by this. A size is a rounded difference, and a search adds it to a rounded margin, so without
     * the factor a window could end just short of a match's anchor.
     */
    private static final float ROUNDING = 1 + 0x1p-20f;

    // No core is longer than these.
    public float sizeX;
    public float sizeY;
    public float sizeZ;

    public float radius;

    /** The layers that any entry is on. */
    public int layers;

    /** The layers that every entry is on. */
    private int sharedLayers;
    /** Whether any entry is on no layer. */
    private boolean hasHidden;

    public EntryBounds() {
        clear();
    }

    public void clear() {
        float far = Float.POSITIVE_INFINITY;
        setEdges(far, far, far, -far, -far, -far);
        sizeX = 0;
        sizeY = 0;
        sizeZ = 0;
        radius = 0;
        layers = 0;
        sharedLayers = -1;
        hasHidden = false;
    }

    public float size(int axis) {
        return axis == 0 ? sizeX : axis == 1 ? sizeY : sizeZ;
    }

    /** Whether every entry passes a mask, so that a scan need not read their layers. */
    public boolean isAllOn(int mask) {
        return (sharedLayers & mask) != 0 || ((layers & ~mask) == 0 && !hasHidden);
    }

    /** Whether a shape could replace one of the entries without loosening anything. */
    public boolean encloses(Shape shape) {
        return holds(shape.lowX, shape.lowY, shape.lowZ)
                && shape.radius <= radius
                && (shape.isRound()
                        || (sizeOf(shape, 0) <= sizeX && sizeOf(shape, 1) <= sizeY && sizeOf(shape, 2) <= sizeZ));
    }

    private static float sizeOf(Shape shape, int axis) {
        return (shape.unwrappedHigh(axis) - shape.low(axis)) * ROUNDING;
    }

    public void addAnchor(float x, float y, float z) {
        if (!holds(x, y, z)) {
            addAnchors(0, x, x);
            addAnchors(1, y, y);
            addAnchors(2, z, z);
        }
    }

    public void addAnchors(int axis, float low, float high) {
        setSide(axis, Math.min(low(axis), low), Math.max(high(axis), high));
    }

    public void addSize(int axis, float size) {
        sizeX = axis == 0 ? Math.max(sizeX, size * ROUNDING) : sizeX;
        sizeY = axis == 1 ? Math.max(sizeY, size * ROUNDING) : sizeY;
        sizeZ = axis == 2 ? Math.max(sizeZ, size * ROUNDING) : sizeZ;
    }

    public void addShape(Shape shape) {
        if (!encloses(shape)) {
            addAnchor(shape.lowX, shape.lowY, shape.lowZ);
            radius = Math.max(radius, shape.radius);
            for (int axis = 0; axis < 3; axis++) {
                addSize(axis, shape.unwrappedHigh(axis) - shape.low(axis));
            }
        }
    }

    public void addLayers(int entryLayers) {
        layers |= entryLayers;
        sharedLayers &= entryLayers;
        hasHidden |= entryLayers == 0;
    }

    public void addLayers(int[] entryLayers, int count) {
        boolean areEqual = Arrays.equals(entryLayers, 0, count - 1, entryLayers, 1, count);
        int any = 0;
        int all = -1;
        int visible = -1;
        for (int i = areEqual ? count - 1 : 0; i < count; i++) {
            any |= entryLayers[i];
            all &= entryLayers[i];
            visible &= entryLayers[i] | -entryLayers[i]; // negative unless the layers are 0
        }
        layers |= any;
        sharedLayers &= all;
        hasHidden |= visible >= 0;
    }

    /** Whether all entries are on exactly the same {@link #layers}. */
    public boolean hasEqualLayers() {
        return layers == sharedLayers;
    }

    public void add(EntryBounds other) {
        for (int axis = 0; axis < 3; axis++) {
            addAnchors(axis, other.low(axis), other.high(axis));
        }
        sizeX = Math.max(sizeX, other.sizeX);
        sizeY = Math.max(sizeY, other.sizeY);
        sizeZ = Math.max(sizeZ, other.sizeZ);
        radius = Math.max(radius, other.radius);
        layers |= other.layers;
        sharedLayers &= other.sharedLayers;
        hasHidden |= other.hasHidden;
    }

    public void copyFrom(EntryBounds other) {
        if (other != this) {
            clear();
            add(other);
        }
    }
}
