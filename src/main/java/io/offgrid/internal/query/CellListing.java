package io.offgrid.internal.query;

import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.PublicCells;
import io.offgrid.internal.geometry.Space;

/**
 * Lists the {@link PublicCells} under a box or a ball. Every row that it visits has a cell to list, so the work follows
 * the output. Each reader has its own.
 */
public final class CellListing {
    private final Space space;

    // The region is this box, as the caller gave it before wrapping, grown by a radius.
    private final float[] min = new float[3];
    private final float[] max = new float[3];
    private float radius;

    /** Per dimension, the least squared distance that the lower dimensions add, from a region outside their bounds. */
    private final double[] unavoidable = new double[4];

    private final int[] cell = new int[3];
    private int written;
    private boolean overflowed;

    public CellListing(Space space) {
        this.space = space;
    }

    /** Writes each cell's numbers in turn, and returns the number of cells. */
    public int underBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ, int[] out) {
        assert minX <= maxX && minY <= maxY && minZ <= maxZ;
        setRegion(minX, minY, minZ, maxX, maxY, maxZ, 0);
        return list(out);
    }

    /** Like {@link #underBox}. */
    public int underBall(float x, float y, float z, float radius, int[] out) {
        assert radius >= 0;
        x = space.x.image(x);
        y = space.y.image(y);
        z = space.z.image(z);
        setRegion(x, y, z, x, y, z, radius);
        return list(out);
    }

    /** Whether the last listing had a cell that did not fit. */
    public boolean overflowed() {
        return overflowed;
    }

    private void setRegion(float minX, float minY, float minZ, float maxX, float maxY, float maxZ, float radius) {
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
            double gap = space.metric(dimension).wraps ? 0 : gap(dimension, publicCells.first, publicCells.last);
            unavoidable[dimension + 1] = unavoidable[dimension] + gap * gap;
        }
        double allowed = (double) radius * radius;
        if (unavoidable[space.dimensions] <= allowed) {
            listAlong(space.dimensions - 1, allowed, out);
        }
        return written / space.dimensions;
    }

    /** The distance along one axis from the region's box to a range of cells. */
    private double gap(int dimension, int firstCell, int lastCell) {
        AxisMetric metric = space.metric(dimension);
        PublicCells publicCells = space.publicCells(dimension);
        float low = publicCells.lowestIn(firstCell);
        float high = publicCells.highestIn(lastCell);
        float start = metric.image(min[dimension]);
        float end = metric.image(max[dimension]);
        if (metric.wraps) {
            return metric.gap(start, end, low, high);
        }
        if (start > high) {
            return (double) start - high;
        }
        return end < low ? (double) low - end : 0;
    }

    /** Lists along this dimension and the lower ones, which together may add {@code allowed} to a squared distance. */
    private void listAlong(int dimension, double allowed, int[] out) {
        AxisMetric metric = space.metric(dimension);
        PublicCells publicCells = space.publicCells(dimension);
        double half = Math.sqrt(Math.max(0, allowed - unavoidable[dimension]));
        float low = (float) (min[dimension] - half);
        float high = (float) (max[dimension] + half);
        float start = metric.arcStart(low, high);
        float end = metric.arcEnd(low, high);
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
