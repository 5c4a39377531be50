package io.offgrid.benchmarks;

import io.offgrid.ContactSet;
import io.offgrid.SpatialGrid2D;
import io.offgrid.benchmarks.rivals.StampedPairs;

/**
 * Frames of a few movers that touch each other and the tiles of a {@link Level}. Movers are the first ids, and the
 * tiles follow. The checksum adds the pairs that began, and twice those that ended.
 */
final class SceneryFrames {
    private static final int MOVERS = 1;
    private static final int TILES = 2;
    private static final int MAX_CONTACTS = 512;

    private SceneryFrames() {}

    static Frame oneGrid(World world, boolean separatesTiles) {
        var level = new Level(world);
        var builder = world.gridBuilder().capacity(world.count + level.minX.length);
        var grid = (SpatialGrid2D) (separatesTiles ? builder.separate(TILES) : builder).build();
        for (int tile = 0; tile < level.minX.length; tile++) {
            grid.insertBox(world.count + tile, level.minX[tile], level.minY[tile], level.maxX[tile], level.maxY[tile]);
            grid.setLayers(world.count + tile, TILES);
        }
        grid.pack();
        var cursor = grid.newPairCursor();
        cursor.setLayerMasks(MOVERS, MOVERS | TILES);
        var set = new ContactSet(MAX_CONTACTS);
        return () -> {
            grid.update(world.bound, world.count);
            cursor.updateContacts(set, 0);
            long sum = 0;
            for (int i = 0; i < set.beganCount(); i++) sum += use(set.beganFirst(i), set.beganSecond(i));
            for (int i = 0; i < set.endedCount(); i++) sum += 2 * use(set.endedFirst(i), set.endedSecond(i));
            return (double) sum;
        };
    }

    /** No cursor spans two grids, so each mover queries the tiles, and a hash set finds the events. */
    static Frame twoGrids(World world) {
        var tiles = new Level(world).grid.newReader();
        var movers = world.newGrid2D();
        var cursor = movers.newPairCursor();
        var pairs = new Pairs(Pairs.BATCH);
        var set = new StampedPairs(MAX_CONTACTS);
        float[] minX = world.x, minY = world.y, maxX = world.columns[2], maxY = world.columns[3];
        return () -> {
            movers.rebuild(world.bound, world.count);
            set.startFrame();
            cursor.start(0);
            for (int found; (found = cursor.next(pairs.first, pairs.second)) > 0; ) set.add(pairs, found);
            for (int id = 0; id < world.count; id++) {
                int found = tiles.queryBox(minX[id], minY[id], maxX[id], maxY[id], pairs.second);
                for (int i = 0; i < found; i++) {
                    pairs.first[i] = id;
                    pairs.second[i] += world.count;
                }
                set.add(pairs, found);
            }
            set.endFrame();
            long sum = 0;
            for (int i = 0; i < set.beganCount; i++) sum += use((int) (set.began[i] >>> 32), (int) set.began[i]);
            for (int i = 0; i < set.endedCount; i++) sum += 2 * use((int) (set.ended[i] >>> 32), (int) set.ended[i]);
            return (double) sum;
        };
    }

    private static long use(int lower, int higher) {
        return (lower + 1L) * higher;
    }
}
