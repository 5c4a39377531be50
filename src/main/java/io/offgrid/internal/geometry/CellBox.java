package io.offgrid.internal.geometry;

/** A mutable box of cells, both ends included. */
public class CellBox {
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

    public int length(int axis) {
        return last(axis) - first(axis) + 1;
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

    public boolean holds(CellBox other) {
        // Cell numbers are small enough that no difference overflows.
        int lowMargins = (other.firstX - firstX) | (other.firstY - firstY) | (other.firstZ - firstZ);
        return (lowMargins | (lastX - other.lastX) | (lastY - other.lastY) | (lastZ - other.lastZ)) >= 0;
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

    /**
     * The number of cells, as a double because it can pass 2^63. If a racing write has reversed a side, that side
     * counts as billions of cells.
     */
    public double cells() {
        return (Integer.toUnsignedLong(lastX - firstX) + 1.0)
                * (Integer.toUnsignedLong(lastY - firstY) + 1.0)
                * (Integer.toUnsignedLong(lastZ - firstZ) + 1.0);
    }
}
