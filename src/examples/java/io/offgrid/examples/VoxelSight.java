package io.offgrid.examples;

import io.offgrid.Axis;
import io.offgrid.GridReader3D;
import io.offgrid.Kernels;
import io.offgrid.SpatialGrid3D;
import java.util.Arrays;

/** What a guard sees in an endless voxel world: a cone finds the mobs in view, and a ray drops those behind a block. */
public final class VoxelSight implements AutoCloseable {
    private static final int MOBS = 1;
    private static final int BLOCKS = 2;
    private static final float RANGE = 24;
    private static final float COS_HALF_VIEW = (float) Math.cos(Math.toRadians(45));

    private final SpatialGrid3D grid = SpatialGrid3D.builder(Axis.unbounded(), Axis.bounded(0, 256), Axis.unbounded())
            .capacity(4096)
            .cellSize(4)
            .bodies()
            .separate(BLOCKS)
            .build();
    private final GridReader3D mobs = grid.newReader();
    private final GridReader3D blocks = grid.newReader();
    private final int[] blocker = new int[1];
    private final float[] fraction = new float[1];
    private int guard;

    VoxelSight() {
        mobs.setLayerMask(MOBS);
        mobs.setFilter(this::isInLineOfSight);
        blocks.setLayerMask(BLOCKS);
    }

    int addMob(float x, float y, float z) {
        int id = grid.size();
        grid.insert(id, x, y, z);
        grid.setLayers(id, MOBS);
        return id;
    }

    void addBlock(float x, float y, float z) {
        int id = grid.size();
        grid.insertBox(id, x, y, z, x + 1, y + 1, z + 1);
        grid.setLayers(id, BLOCKS);
    }

    /** Sorts the entries, which pays once after loading. A few looks between writes would not repay it. */
    void finishLoading() {
        grid.pack();
    }

    /** Writes the mobs that the guard sees, and returns their number. */
    int look(int guard, float dirX, float dirY, float dirZ, int[] seen) {
        this.guard = guard;
        mobs.setExcluded(guard);
        return mobs.queryCone(
                grid.x(guard), grid.y(guard), grid.z(guard), dirX, dirY, dirZ, COS_HALF_VIEW, RANGE, seen);
    }

    private boolean isInLineOfSight(int mob) {
        float x = grid.x(guard);
        float y = grid.y(guard);
        float z = grid.z(guard);
        return blocks.queryRay(x, y, z, grid.x(mob), grid.y(mob), grid.z(mob), 0, blocker, fraction, 1) == 0;
    }

    @Override
    public void close() {
        grid.close();
    }

    public static void main(String[] args) {
        Kernels.warmUp();
        try (var world = new VoxelSight()) {
            int guard = world.addMob(0.5f, 64.5f, 0.5f);
            for (int z = -3; z <= 3; z++) {
                world.addMob(10, 64.5f, 2 * z);
            }
            world.finishLoading();
            int[] seen = new int[16];
            int count = world.look(guard, 1, 0, 0, seen);
            System.out.println("in the open, the guard sees " + Arrays.toString(Arrays.copyOf(seen, count)));
            for (int z = 0; z < 5; z++) {
                world.addBlock(5, 64, (float) z);
            }
            count = world.look(guard, 1, 0, 0, seen);
            System.out.println("with a wall, the guard sees " + Arrays.toString(Arrays.copyOf(seen, count)));
        }
    }
}
