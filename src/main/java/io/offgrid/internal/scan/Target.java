package io.offgrid.internal.scan;

import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Projection;
import io.offgrid.internal.geometry.PublicCells;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;

/**
 * What a query looks for, in the caller's coordinates. In a grid in float that is just its {@link #probe}. In a grid in
 * double the probe matches somewhat more, and {@link #confirm} drops the excess.
 */
public final class Target {
    /**
     * Once rounding adds this share to a radius, the box around the ball holds fewer candidates than the padded ball.
     */
    private static final float MAX_PADDING = 1 / 8f;

    /** More than a distance in double rounds by, as a factor. */
    private static final double ROUNDING = 1 + 0x1p-40;

    /**
     * The square of a shorter gap may underflow to 0, and so match a radius of 0. The box is wider by this much, to
     * hold such entries.
     */
    private static final double VANISHING_GAP = 0x1p-500;

    public final Probe probe;

    /** Null in a grid in float. */
    public final ExactTest exact;

    /** The {@link Projection#error} at the center of the last ball. */
    public float error;

    private final Space space;
    private final Entries entries;
    private final Projection projection;
    private final Shape entry;

    public Target(Store store) {
        space = store.space;
        entries = store.entries;
        projection = store.world.projection;
        probe = new Probe(space);
        entry = new Shape(space);
        exact = ExactTest.of(store);
    }

    /** Looks within a distance of a point, with a probe that is a ball or a box. */
    public void aroundPoint(double x, double y, double z, double distance) {
        ballAround(x, y, z, distance);
        if (exact != null && error > MAX_PADDING * distance) {
            double margin = distance * ROUNDING + VANISHING_GAP;
            for (int axis = 0; axis < space.dimensions; axis++) {
                projection.cover(probe, axis, exact.shape.low[axis], exact.shape.low[axis], margin);
            }
            probe.touching();
        }
    }

    /** The same with a probe that is always a ball. */
    public void ballAround(double x, double y, double z, double distance) {
        if (exact == null) {
            probe.aroundPoint((float) x, (float) y, (float) z, (float) distance);
        } else {
            exact.shape.setBall(space, x, y, z, 0);
            exact.within(distance);
            double[] center = exact.shape.low;
            probe.setBall(
                    projection.ofImage(0, center[0]),
                    projection.ofImage(1, center[1]),
                    projection.ofImage(2, center[2]),
                    0);
            error = projection.errorAt(Math.abs(probe.lowX) + Math.abs(probe.lowY) + Math.abs(probe.lowZ));
            probe.within(Projection.padded(distance) + error);
        }
    }

    /** Looks within a distance of an entry. */
    public void aroundEntry(int id, double distance) {
        entries.loadShape(id, probe);
        if (exact == null) {
            probe.within((float) distance);
        } else {
            exact.around(id);
            exact.within(distance);
            probe.within(Projection.padded(distance) + projection.error(probe));
        }
    }

    public void touchingBox(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        if (exact == null) {
            probe.touchingBox((float) minX, (float) minY, (float) minZ, (float) maxX, (float) maxY, (float) maxZ);
        } else {
            setSide(0, minX, maxX);
            setSide(1, minY, maxY);
            if (space.is3D) {
                setSide(2, minZ, maxZ);
            }
            probe.touching();
            exact.touching();
        }
    }

    private void setSide(int axis, double min, double max) {
        exact.shape.wrapSide(space, axis, min, max);
        projection.cover(probe, axis, min, max, 0);
    }

    /** Looks in the cell that users see at a position. */
    public void touchingCellAt(double x, double y, double z) {
        for (int axis = 0; axis < space.dimensions; axis++) {
            PublicCells cells = space.publicCells(axis);
            int cell = cells.at(axis == 0 ? x : axis == 1 ? y : z);
            if (exact == null) {
                probe.setSide(axis, (float) cells.lowestIn(cell), (float) cells.highestIn(cell));
            } else {
                setSide(axis, cells.lowestIn(cell), cells.highestIn(cell));
                exact.touching();
            }
        }
        probe.touching();
    }

    /**
     * Of a range of ids that match the probe, keeps those that match in the grid's own precision. Returns where they
     * end.
     */
    public int confirm(int[] ids, int from, int end) {
        return exact == null || from == end ? end : exact.keepMatching(ids, from, end);
    }

    public boolean matches(int id) {
        if (exact != null) {
            return exact.matches(id);
        }
        entries.loadShape(id, entry);
        return probe.matches(entry);
    }

    /** The distance between the closest points of an entry and the point or entry that this looks around. */
    public double distanceTo(int id) {
        if (exact != null) {
            return exact.keyOf(id);
        }
        entries.loadShape(id, entry);
        entry.radius += probe.radius;
        return entry.distanceAt(probe.gapSquared(entry));
    }
}
