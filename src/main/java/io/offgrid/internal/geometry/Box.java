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

    /** Grows to hold another box. */
    public final void enclose(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        lowX = minX < lowX ? minX : lowX;
        lowY = minY < lowY ? minY : lowY;
        lowZ = minZ < lowZ ? minZ : lowZ;
        highX = maxX > highX ? maxX : highX;
        highY = maxY > highY ? maxY : highY;
        highZ = maxZ > highZ ? maxZ : highZ;
    }

    /** Shrinks to its intersection with another box. */
    public final void clip(Box other) {
        lowX = other.lowX > lowX ? other.lowX : lowX;
        lowY = other.lowY > lowY ? other.lowY : lowY;
        lowZ = other.lowZ > lowZ ? other.lowZ : lowZ;
        highX = other.highX < highX ? other.highX : highX;
        highY = other.highY < highY ? other.highY : highY;
        highZ = other.highZ < highZ ? other.highZ : highZ;
    }

    public final boolean holds(float x, float y, float z) {
        return lowX <= x && x <= highX && lowY <= y && y <= highY && lowZ <= z && z <= highZ;
    }
}
