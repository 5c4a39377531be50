package io.offgrid.internal.write;

import io.offgrid.internal.geometry.Projection;
import io.offgrid.internal.store.Store;

/**
 * The single writes of a grid in double. Each stores the entry's record, and has {@link SingleWrites} index its
 * projection.
 */
public final class DoubleWrites {
    private final Store store;
    private final SingleWrites indexWrites;
    private final Projection projection;
    private final CheckedDoubleShape input;

    DoubleWrites(Store store, SingleWrites indexWrites) {
        this.store = store;
        this.indexWrites = indexWrites;
        projection = store.world.projection;
        input = new CheckedDoubleShape(store);
    }

    public void insert(int id, double x, double y, double z) {
        store.checkId(id);
        input.setBall(x, y, z, 0);
        put(id);
    }

    public void move(int id, double x, double y, double z) {
        store.checkPresent(id);
        if (store.entries.hasBodies) {
            input.setMoved(id, x, y, z);
        } else {
            input.setBall(x, y, z, 0);
        }
        put(id);
    }

    public void insertBox(int id, double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        store.checkId(id);
        store.checkAllowsBodies();
        input.setBox(minX, minY, minZ, maxX, maxY, maxZ);
        put(id);
    }

    public void insertBall(int id, double x, double y, double z, double radius) {
        store.checkId(id);
        store.checkAllowsBodies();
        input.setBall(x, y, z, radius);
        put(id);
    }

    private void put(int id) {
        // The origin may move only while the index is empty, so the first entry sets it.
        if (store.size() == 0) {
            for (int axis = 0; axis < store.space.dimensions; axis++) {
                projection.centerOn(axis, input.center[axis]);
            }
        }
        input.store(id);
        CheckedShape projected = indexWrites.input;
        projection.project(input, projected.shape);
        projected.centerX = projection.ofImage(0, input.center[0]);
        projected.centerY = projection.ofImage(1, input.center[1]);
        projected.centerZ = projection.ofImage(2, input.center[2]);
        indexWrites.put(id);
    }
}
