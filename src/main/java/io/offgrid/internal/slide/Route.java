package io.offgrid.internal.slide;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Vectors;

/** Where a slide has led so far: its straight <i>legs</i>, and the first entries that stopped or pushed the mover. */
public final class Route extends ContactList {
    static final int MAX_CONTACTS = 16;

    /** After this many hits the mover stops where it is. */
    static final int MAX_HITS = 32;

    final double[] position = new double[3];

    /** The x, y and z of each leg in turn. A hit that is a step takes four legs, and a walker may go on to fall. */
    private final float[] legs = new float[3 * (5 * MAX_HITS + 8)];

    private int legCount;

    Route() {
        super(MAX_CONTACTS);
    }

    /** Goes back to the start, and keeps the contacts. */
    void rewind() {
        Vectors.set(position, 0, 0, 0);
        legCount = 0;
    }

    /** Goes a share of a motion further. */
    void advance(double[] motion, double share) {
        if (share != 0 && Vectors.dot(motion, motion) > 0) {
            Vectors.addScaled(position, motion, share, position);
            for (int axis = 0; axis < 3; axis++) {
                legs[3 * legCount + axis] = (float) (motion[axis] * share);
            }
            legCount++;
        }
    }

    /** An entry that is met again keeps its place in the list, and takes the later normal. */
    void addContact(int id, double[] normal) {
        int index = 0;
        while (index < size && ids[index] != id) {
            index++;
        }
        if (index < MAX_CONTACTS) {
            size = Math.max(size, index + 1);
            ids[index] = id;
            setNormal(index, normal);
        }
    }

    public float motion(int axis) {
        return (float) position[axis];
    }

    public int legCount() {
        return legCount;
    }

    public float leg(int leg, int axis) {
        Checks.index("leg", leg, legCount);
        return legs[3 * leg + axis];
    }
}
