package io.offgrid.benchmarks.calls;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.GridBuilder;
import io.offgrid.SpatialGrid;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import io.offgrid.benchmarks.calls.Calls.Shape;
import java.util.SplittableRandom;

/** Entries spread uniformly over a bounded square or cube, whose cells have a side of 1. */
final class Scene {
    static final int ENTRIES = 10_000;

    /** Boxes are small, so that a query finds about as many of them as of points. */
    private static final float HALF_BOX = 0.01f;

    /** No query reaches an entry whose center is further than this from the query's place along some axis. */
    private static final float REACH = 1.05f;

    /** Queries keep this far from the bounds, where they would find less. */
    private static final int MARGIN = 2;

    final int side;
    final float[][] centers;
    final Columns columns;

    private final int dimensions;
    private final boolean boxes;
    private final SplittableRandom random = new SplittableRandom(1);

    Scene(int dimensions, Shape shape, double entriesPerCell) {
        this.dimensions = dimensions;
        boxes = shape == Shape.BOXES;
        side = (int) Math.round(Math.pow(ENTRIES / entriesPerCell, 1.0 / dimensions));
        centers = new float[dimensions][ENTRIES];
        float[][] edges = new float[2 * dimensions][ENTRIES];
        for (int axis = 0; axis < dimensions; axis++) {
            for (int id = 0; id < ENTRIES; id++) {
                centers[axis][id] = random.nextFloat(side);
                edges[axis][id] = centers[axis][id] - HALF_BOX;
                edges[dimensions + axis][id] = centers[axis][id] + HALF_BOX;
            }
        }
        columns = boxes ? Columns.boxes(edges) : Columns.points(centers);
    }

    SpatialGrid2D newGrid2D() {
        Axis axis = Axis.bounded(0, side);
        return build(SpatialGrid2D.builder(axis, axis));
    }

    SpatialGrid3D newGrid3D() {
        Axis axis = Axis.bounded(0, side);
        return build(SpatialGrid3D.builder(axis, axis, axis));
    }

    private <G extends SpatialGrid> G build(GridBuilder<G> builder) {
        return (boxes ? builder.bodies() : builder)
                .cellSize(1)
                .capacity(ENTRIES)
                .build();
    }

    /** Inserts every entry singly. */
    void insertInto(SpatialGrid2D grid) {
        for (int id = 0; id < ENTRIES; id++) {
            float x = centers[0][id];
            float y = centers[1][id];
            if (boxes) {
                grid.insertBox(id, x - HALF_BOX, y - HALF_BOX, x + HALF_BOX, y + HALF_BOX);
            } else {
                grid.insert(id, x, y);
            }
        }
    }

    /** Inserts every entry singly. */
    void insertInto(SpatialGrid3D grid) {
        for (int id = 0; id < ENTRIES; id++) {
            float x = centers[0][id];
            float y = centers[1][id];
            float z = centers[2][id];
            if (boxes) {
                grid.insertBox(id, x - HALF_BOX, y - HALF_BOX, z - HALF_BOX, x + HALF_BOX, y + HALF_BOX, z + HALF_BOX);
            } else {
                grid.insert(id, x, y, z);
            }
        }
    }

    /** Draws a place for a query. If it must be vacant, no entry is within reach of it. */
    float[] drawPlace(boolean vacant) {
        float[] place = new float[dimensions];
        do {
            for (int axis = 0; axis < dimensions; axis++) place[axis] = random.nextFloat(MARGIN, side - MARGIN);
        } while (vacant && hasEntryNear(place));
        return place;
    }

    private boolean hasEntryNear(float[] place) {
        for (int id = 0; id < ENTRIES; id++) {
            int axis = 0;
            while (axis < dimensions && Math.abs(centers[axis][id] - place[axis]) <= REACH) axis++;
            if (axis == dimensions) return true;
        }
        return false;
    }
}
