package io.offgrid.internal.write;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.Vectors;
import io.offgrid.internal.geometry.WorldShape;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.store.WorldEntries;

/** A caller's point, box or ball for a grid in double, under the rules of {@link CheckedShape}. */
final class CheckedDoubleShape extends WorldShape {
    final double[] center = new double[3];
    private final double[] halfSize = new double[3];

    private final Space space;
    private final WorldEntries world;
    private final boolean hasBodies;

    CheckedDoubleShape(Store store) {
        space = store.space;
        world = store.world;
        hasBodies = store.entries.hasBodies;
    }

    void setBall(double x, double y, double z, double radius) {
        CheckedShape.checkBall(space, x, y, z, radius);
        setBall(space, x, y, z, radius);
        Vectors.copy(low, center);
        Vectors.set(halfSize, 0, 0, 0);
    }

    void setBox(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        CheckedShape.checkBox(space, minX, minY, minZ, maxX, maxY, maxZ);
        setSide(0, minX, maxX);
        setSide(1, minY, maxY);
        setSide(2, minZ, maxZ);
        radius = 0;
    }

    private void setSide(int axis, double min, double max) {
        wrapSide(space, axis, min, max);
        center[axis] = space.world(axis).image((min + max) / 2);
        halfSize[axis] = (max - min) / 2;
    }

    /** Becomes a stored entry with a new center. Along an axis on which the center stays, so do the edges. */
    void setMoved(int id, double x, double y, double z) {
        Checks.position(x, y, z);
        world.loadShape(id, this);
        Vectors.set(center, x, y, z);
        for (int axis = 0; axis < space.dimensions; axis++) {
            double given = center[axis];
            halfSize[axis] = world.halfSize(id, axis);
            Checks.storable(CheckedShape.FARTHEST[axis], Math.abs(given) + halfSize[axis]);
            center[axis] = space.world(axis).image(given);
            if (center[axis] != world.center(id, axis)) {
                wrapSide(space, axis, given - halfSize[axis], given + halfSize[axis]);
            }
        }
    }

    /** Writes the record of an id, and returns whether its shape changed. */
    boolean store(int id) {
        boolean changes = hasBodies && world.setRadius(id, radius);
        for (int axis = 0; axis < space.dimensions; axis++) {
            changes |= world.setSide(id, axis, low[axis], high[axis], center[axis], halfSize[axis]);
        }
        return changes;
    }
}
