package io.offgrid.contract;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.DoubleGrid;
import io.offgrid.DoubleGrid2D;
import io.offgrid.DoubleGrid3D;
import io.offgrid.DoubleReader2D;
import io.offgrid.DoubleReader3D;
import io.offgrid.GridBuilder;
import io.offgrid.GridReader;
import io.offgrid.Slide;
import java.util.Arrays;

/**
 * A grid in double with its reader, behind calls that serve 2D and 3D. A position is x, y and z, and 2D ignores the z.
 */
final class FarScene implements AutoCloseable {
    final DoubleGrid grid;
    final GridReader reader;
    final int dimensions;

    FarScene(int dimensions, Axis axis, int capacity) {
        this(dimensions, axis, capacity, 2);
    }

    FarScene(int dimensions, Axis axis, int capacity, double cellSize) {
        this(builder(dimensions, axis)
                .capacity(capacity)
                .cellSize(cellSize)
                .bodies()
                .build());
    }

    FarScene(DoubleGrid grid) {
        this.grid = grid;
        dimensions = grid instanceof DoubleGrid3D ? 3 : 2;
        reader = grid.newReader();
    }

    static GridBuilder<? extends DoubleGrid> builder(int dimensions, Axis axis) {
        return dimensions == 2 ? DoubleGrid2D.builder(axis, axis) : DoubleGrid3D.builder(axis, axis, axis);
    }

    /** A box, or with a radius above 0 a ball around {@code low}, which then equals {@code high}. */
    @SuppressWarnings("ArrayRecordComponent") // Bodies are never compared.
    record Body(double[] low, double[] high, double radius) {
        static Body around(double[] center, double half, boolean isBall) {
            return isBall ? new Body(center, center, half) : new Body(plus(center, -half), plus(center, half), 0);
        }
    }

    static double[] plus(double[] at, double amount) {
        return Arrays.stream(at).map(value -> value + amount).toArray();
    }

    static double[] plus(double[] at, double[] by) {
        return new double[] {at[0] + by[0], at[1] + by[1], at[2] + by[2]};
    }

    static double[] motionOf(Slide slide) {
        return new double[] {slide.dx(), slide.dy(), slide.dz()};
    }

    void insert(int id, Body body) {
        double[] a = body.low;
        double[] b = body.high;
        if (grid instanceof DoubleGrid3D solid) {
            if (body.radius > 0) {
                solid.insertSphere(id, a[0], a[1], a[2], body.radius);
            } else {
                solid.insertBox(id, a[0], a[1], a[2], b[0], b[1], b[2]);
            }
        } else if (body.radius > 0) {
            ((DoubleGrid2D) grid).insertCircle(id, a[0], a[1], body.radius);
        } else {
            ((DoubleGrid2D) grid).insertBox(id, a[0], a[1], b[0], b[1]);
        }
    }

    int ray(double[] a, double[] b, double radius, int[] out, float[] fractions, int k) {
        return reader instanceof DoubleReader3D solid
                ? solid.queryRay(a[0], a[1], a[2], b[0], b[1], b[2], radius, out, fractions, k)
                : ((DoubleReader2D) reader).queryRay(a[0], a[1], b[0], b[1], radius, out, fractions, k);
    }

    int cast(Body mover, double[] by, CastHits hits) {
        double[] a = mover.low;
        double[] b = mover.high;
        if (reader instanceof DoubleReader3D solid) {
            return mover.radius > 0
                    ? solid.castSphere(a[0], a[1], a[2], mover.radius, by[0], by[1], by[2], hits)
                    : solid.castBox(a[0], a[1], a[2], b[0], b[1], b[2], by[0], by[1], by[2], hits);
        }
        var flat = (DoubleReader2D) reader;
        return mover.radius > 0
                ? flat.castCircle(a[0], a[1], mover.radius, by[0], by[1], hits)
                : flat.castBox(a[0], a[1], b[0], b[1], by[0], by[1], hits);
    }

    int slide(Body mover, double[] by, Slide slide) {
        double[] a = mover.low;
        double[] b = mover.high;
        if (reader instanceof DoubleReader3D solid) {
            return mover.radius > 0
                    ? solid.slideSphere(a[0], a[1], a[2], mover.radius, by[0], by[1], by[2], slide)
                    : solid.slideBox(a[0], a[1], a[2], b[0], b[1], b[2], by[0], by[1], by[2], slide);
        }
        var flat = (DoubleReader2D) reader;
        return mover.radius > 0
                ? flat.slideCircle(a[0], a[1], mover.radius, by[0], by[1], slide)
                : flat.slideBox(a[0], a[1], b[0], b[1], by[0], by[1], slide);
    }

    void setOneWay(int layers) {
        if (reader instanceof DoubleReader3D solid) {
            solid.setOneWay(layers, 0, 1, 0);
        } else {
            ((DoubleReader2D) reader).setOneWay(layers, 0, 1);
        }
    }

    /** The tolerance that {@link DoubleGrid} states. */
    static double tolerance(double width, double coordinate) {
        return 0x1p-18 * width + 0x1p-49 * Math.abs(coordinate);
    }

    @Override
    public void close() {
        grid.close();
    }
}
