package io.offgrid;

/** Lists the cells under a box or a ball. Every row it visits has a cell to list, so the work follows the output. */
final class CellListing {
    /** As the caller gave it, before wrapping. Either a box or a ball. */
    final Shape shape;

    boolean overflowed;

    private final Space space;
    private final int[] cell = new int[3];
    /** Per dimension, the least squared distance that the lower dimensions add, from a shape outside their bounds. */
    private final double[] unavoidable = new double[4];

    private int[] out;
    private int written;

    CellListing(Space space) {
        this.space = space;
        shape = new Shape(space);
    }

    int list(int[] out) {
        this.out = out;
        written = 0;
        overflowed = false;
        for (int dimension = 0; dimension < space.dimensions; dimension++) {
            CellAxis cells = space.along(dimension);
            double gap = cells.axis.wraps ? 0 : gap(dimension, cells.first, cells.last);
            unavoidable[dimension + 1] = unavoidable[dimension] + gap * gap;
        }
        double allowed = (double) shape.radius * shape.radius;
        if (unavoidable[space.dimensions] <= allowed) {
            listAlong(space.dimensions - 1, allowed);
        }
        return written / space.dimensions;
    }

    private double gap(int dimension, int firstCell, int lastCell) {
        CellAxis cells = space.along(dimension);
        float low = cells.lowestIn(firstCell);
        float high = cells.highestIn(lastCell);
        float start = cells.axis.image(shape.min(dimension));
        float end = cells.axis.image(shape.max(dimension));
        if (cells.axis.wraps) {
            return cells.axis.gap(start, end, low, high);
        }
        if (start > high) {
            return (double) start - high;
        }
        return end < low ? (double) low - end : 0;
    }

    private void listAlong(int dimension, double allowed) {
        CellAxis cells = space.along(dimension);
        double half = Math.sqrt(Math.max(0, allowed - unavoidable[dimension]));
        float start = cells.axis.arcStart((float) (shape.min(dimension) - half), (float) (shape.max(dimension) + half));
        float end = cells.axis.arcEnd((float) (shape.min(dimension) - half), (float) (shape.max(dimension) + half));
        int first = cells.exactCellInBounds(start);
        int count = cells.exactCellInBounds(end) - first + 1;
        if (start > end) {
            count = Math.min(count + cells.count(), cells.count());
        }
        for (int i = 0, at = first; i < count && !overflowed; i++, at = cells.next(at, 0)) {
            cell[dimension] = at;
            if (dimension == 0) {
                write();
            } else {
                double gap = shape.radius == 0 ? 0 : gap(dimension, at, at);
                listAlong(dimension - 1, allowed - gap * gap);
            }
        }
    }

    private void write() {
        overflowed = out.length - written < space.dimensions;
        if (!overflowed) {
            System.arraycopy(cell, 0, out, written, space.dimensions);
            written += space.dimensions;
        }
    }
}
