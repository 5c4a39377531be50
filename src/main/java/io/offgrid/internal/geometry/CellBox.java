package io.offgrid.internal.geometry;

/** A mutable box of cells, both ends included. */
public final class CellBox {
    public int firstX;
    public int firstY;
    public int firstZ;
    public int lastX;
    public int lastY;
    public int lastZ;

    public int first(int axis) {
        return axis == 0 ? firstX : axis == 1 ? firstY : firstZ;
    }

    public int last(int axis) {
        return axis == 0 ? lastX : axis == 1 ? lastY : lastZ;
    }

    public void setSide(int axis, int first, int last) {
        if (axis == 0) {
            firstX = first;
            lastX = last;
        } else if (axis == 1) {
            firstY = first;
            lastY = last;
        } else {
            firstZ = first;
            lastZ = last;
        }
    }

    public void copyFrom(CellBox other) {
        for (int axis = 0; axis < 3; axis++) {
            setSide(axis, other.first(axis), other.last(axis));
        }
    }

    /** Keeps the cells that are also in the other box, and returns whether there are any. */
    public boolean clip(CellBox other) {
        firstX = Math.max(firstX, other.firstX);
        firstY = Math.max(firstY, other.firstY);
        firstZ = Math.max(firstZ, other.firstZ);
        lastX = Math.min(lastX, other.lastX);
        lastY = Math.min(lastY, other.lastY);
        lastZ = Math.min(lastZ, other.lastZ);
        return firstX <= lastX && firstY <= lastY && firstZ <= lastZ;
    }

    /** A row is the cells that differ in x alone. */
    public long rows() {
        return (lastY - firstY + 1L) * (lastZ - firstZ + 1L);
    }

    /** A double, because it can pass 2^63. A side that a race has reversed counts as billions of cells. */
    public double cells() {
        return (Integer.toUnsignedLong(lastX - firstX) + 1.0)
                * (Integer.toUnsignedLong(lastY - firstY) + 1.0)
                * (Integer.toUnsignedLong(lastZ - firstZ) + 1.0);
    }
}
