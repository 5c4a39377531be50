package io.offgrid.internal.sort;

import io.offgrid.internal.base.Samples;
import io.offgrid.internal.geometry.Projection;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.WorldShape;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.store.WorldEntries;

/** Begins the sort of a group in a grid in double: it fills the columns of the index from the records. */
final class GroupProjection {
    private static final int SAMPLES = 31;

    /** The index never moves a box by its center, so it needs no half sizes. */
    private static final float[] NO_HALF_SIZES = new float[3];

    private final Store store;
    private final Entries entries;
    private final WorldEntries world;
    private final Projection projection;
    private final IdBatch batch;
    private final WorldShape exact = new WorldShape();
    private final Shape projected;
    private final double[] samples = new double[SAMPLES];

    GroupProjection(Store store, IdBatch batch) {
        this.store = store;
        this.batch = batch;
        entries = store.entries;
        world = store.world;
        projection = world.projection;
        projected = new Shape(store.space);
    }

    /** The ids must be in no index. If no other entry is in one either, the origin moves to their median. */
    void run(IdSet ids) {
        if (store.sorted.tableCount == 0 && store.chained() == 0) {
            for (int axis = 0; axis < store.space.dimensions; axis++) {
                projection.centerOn(axis, sampleMedian(ids, axis));
            }
        }
        for (batch.start(ids, 0, ids.end()); batch.next(); ) {
            for (int axis = 0; axis < store.space.dimensions; axis++) {
                projectCenters(axis, batch.spareFloats);
            }
            for (int i = 0; entries.hasBodies && i < batch.count; i++) {
                world.loadShape(batch.id(i), exact);
                projection.project(exact, projected);
                entries.setShape(batch.id(i), projected, NO_HALF_SIZES);
            }
        }
    }

    private void projectCenters(int axis, float[] centers) {
        for (int i = 0; i < batch.count; i++) {
            centers[i] = projection.ofImage(axis, world.center(batch.id(i), axis));
        }
        batch.write(entries.centers[axis], centers);
    }

    /** An insertion sort of a sample that depends on the contents alone. */
    private double sampleMedian(IdSet ids, int axis) {
        int firstId = ids.next(0);
        int span = ids.end() - firstId;
        for (int sample = 0; sample < SAMPLES; sample++) {
            double value = world.center(ids.next(firstId + Samples.position(sample, span)), axis);
            int at = sample;
            for (; at > 0 && samples[at - 1] > value; at--) {
                samples[at] = samples[at - 1];
            }
            samples[at] = value;
        }
        return samples[SAMPLES / 2];
    }
}
