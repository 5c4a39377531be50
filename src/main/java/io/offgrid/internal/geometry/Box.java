package io.offgrid.internal.geometry;

/** A mutable box. In 2D both of its z edges are 0. */
public class Box {
    public float lowX;
    public float lowY;
    public float lowZ;
    public float highX;
    public float highY;
    public float highZ;

    public final float low(int axis) {
        return axis == 0 ? lowX : axis == 1 ? lowY : lowZ;
    }

    public final float high(int axis) {
        return axis == 0 ? highX : axis == 1 ? highY : highZ;
    }

    public final void setEdges(float lowX, float lowY, float lowZ, float highX, float highY, float highZ) {
        this.lowX = lowX;
        this.lowY = lowY;
        this.lowZ = lowZ;
        this.highX = highX;
        this.highY = highY;
        this.highZ = highZ;
    }

    public final void setEdges(Box other) {
        setEdges(other.lowX, other.lowY, other.lowZ, other.highX, other.highY, other.highZ);
    }

    public final void setSide(int axis, float low, float high) {
        if (axis == 0) {
            lowX = low;
            highX = high;
        } else if (axis == 1) {
            lowY = low;
            highY = high;
        } else {
            lowZ = low;
            highZ = high;
        }
    }

    /** Whether the boxes share no point. Neither may cross a seam. */
    public final boolean misses(Box other) {
        return highX < other.lowX
                || lowX > other.highX
                || highY < other.lowY
                || lowY > other.highY
                || highZ < other.lowZ
                || lowZ > other.highZ;
    }

    public final boolean holds(float x, float y, float z) {
        return lowX <= x && x <= highX && lowY <= y && y <= highY && lowZ <= z && z <= highZ;
    }
}
