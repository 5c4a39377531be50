package io.offgrid.internal.query;

import io.offgrid.internal.geometry.PublicCells;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.WorldAxis;

/**
 * Lists the {@link PublicCells} under a box or a ball. Every row that it visits has a cell to list, so the work follows
 * the output. Each reader has its own.
 */
public final class CellListing {
    private final Space space;

    // The region is this box, as the caller gave it before wrapping, grown by a radius.
    private final double[] min = new double[3];
    private final double[] max = new double[3];
    private double radius;

    /** Per dimension, the least squared distance that the lower dimensions add, from a region outside their bounds. */
    private final double[] unavoidable = new double[4];

    private final int[] cell = new int[3];
    private int written;
    private boolean overflowed;

    public CellListing(Space space) {
        this.space = space;
    }

    /** Writes each cell's numbers in turn, and returns the number of cells. */
    public int underBox(double minX, double minY, double minZ, double maxX, double maxY, double maxZ, int[] out) {
        assert minX <= maxX && minY <= maxY && minZ <= maxZ;
        setRegion(minX, minY, minZ, maxX, maxY, maxZ, 0);
        return list(out);
    }

    /** Like {@link #underBox}. */
    public int underBall(double x, double y, double z, double radius, int[] out) {
        assert radius >= 0;
        x = space.worldX.image(x);
        y = space.worldY.image(y);
        z = space.worldZ.image(z);
        setRegion(x, y, z, x, y, z, radius);
        return list(out);
    }

    /** Whether the last listing had a cell that did not fit. */
    public boolean overflowed() {
        return overflowed;
    }

    private void setRegion(
            double minX, double minY, double minZ, double maxX, double maxY, double maxZ, double radius) {
        min[0] = minX;
        min[1] = minY;
        min[2] = minZ;
        max[0] = maxX;
        max[1] = maxY;
        max[2] = maxZ;
        this.radius = radius;
    }

    private int list(int[] out) {
        written = 0;
        overflowed = false;
        for (int dimension = 0; dimension < space.dimensions; dimension++) {
            PublicCells publicCells = space.publicCells(dimension);
            double gap = space.world(dimension).wraps ? 0 : gap(dimension, publicCells.first, publicCells.last);
            unavoidable[dimension + 1] = unavoidable[dimension] + gap * gap;
        }
        double allowed = radius * radius;
        if (unavoidable[space.dimensions] <= allowed) {
            listAlong(space.dimensions - 1, allowed, out);
        }
        return written / space.dimensions;
    }

    /** The distance along one axis from the region's box to a range of cells. */
    private double gap(int dimension, int firstCell, int lastCell) {
        WorldAxis axis = space.world(dimension);
        PublicCells publicCells = space.publicCells(dimension);
        double low = publicCells.lowestIn(firstCell);
        double high = publicCells.highestIn(lastCell);
        double start = axis.image(min[dimension]);
        double end = axis.image(max[dimension]);
        if (axis.wraps) {
            return axis.gap(start, end, low, high);
        }
        if (start > high) {
            return start - high;
        }
        return end < low ? low - end : 0;
    }

    /** Lists along this dimension and the lower ones, which together may add {@code allowed} to a squared distance. */
    private void listAlong(int dimension, double allowed, int[] out) {
        WorldAxis axis = space.world(dimension);
        PublicCells publicCells = space.publicCells(dimension);
        double half = Math.sqrt(Math.max(0, allowed - unavoidable[dimension]));
        double low = axis.rounded(min[dimension] - half);
        double high = axis.rounded(max[dimension] + half);
        double start = axis.arcStart(low, high);
        double end = axis.arcEnd(low, high);
        int first = publicCells.nearestWithin(start);
        int count = publicCells.nearestWithin(end) - first + 1;
        if (start > end) {
            count = Math.min(count + publicCells.count(), publicCells.count());
        }
        for (int i = 0, at = first; i < count && !overflowed; i++, at = publicCells.next(at)) {
            cell[dimension] = at;
            if (dimension == 0) {
                write(out);
            } else {
                double gap = radius == 0 ? 0 : gap(dimension, at, at);
                listAlong(dimension - 1, allowed - gap * gap, out);
            }
        }
    }

    private void write(int[] out) {
        overflowed = out.length - written < space.dimensions;
        if (!overflowed) {
            System.arraycopy(cell, 0, out, written, space.dimensions);
            written += space.dimensions;
        }
    }
}
