package io.offgrid.benchmarks;

import io.offgrid.ContactSet;
import io.offgrid.SpatialGrid2D;
import io.offgrid.benchmarks.rivals.SortedGrid;
import io.offgrid.benchmarks.rivals.StampedPairs;
import java.util.function.Consumer;

/** Frames that handle the contacts of circles. A checksum adds the pairs that began, and twice those that ended. */
final class ContactFrames {
    private static final int MAX_CONTACTS = 1 << 15;

    private ContactFrames() {}

    static Frame contacts(World world, Consumer<SpatialGrid2D> write) {
        var grid = world.newGrid2D();
        var cursor = grid.newPairCursor();
        var set = new ContactSet(MAX_CONTACTS);
        grid.rebuild(world.bound, world.count);
        return () -> {
            write.accept(grid);
            cursor.updateContacts(set, 0);
            long sum = 0;
            for (int i = 0; i < set.beganCount(); i++) sum += usePair(set.beganFirst(i), set.beganSecond(i));
            for (int i = 0; i < set.endedCount(); i++) sum += 2 * usePair(set.endedFirst(i), set.endedSecond(i));
            return (double) sum;
        };
    }

    static void moveSingly(World world, SpatialGrid2D grid) {
        for (int id = 0; id < world.count; id += World.IDS_PER_MOVER) grid.move(id, world.x[id], world.y[id]);
    }

    static Frame stamped(World world) {
        var grid = world.newGrid2D();
        var cursor = grid.newPairCursor();
        var pairs = new Pairs(Pairs.BATCH);
        var set = new StampedPairs(MAX_CONTACTS);
        return () -> {
            grid.rebuild(world.bound, world.count);
            set.startFrame();
            cursor.start(0);
            for (int found; (found = cursor.next(pairs.first, pairs.second)) > 0; ) set.add(pairs, found);
            return useEvents(set);
        };
    }

    static Frame sortedAndStamped(World world) {
        var grid = new SortedGrid(world);
        var pairs = new Pairs();
        var set = new StampedPairs(MAX_CONTACTS);

        return () -> {
            grid.rebuild();
            set.startFrame();
            grid.touchingPairs(pairs, set);
            return useEvents(set);
        };
    }

    private static double useEvents(StampedPairs set) {
        set.endFrame();
        long sum = 0;
        for (int i = 0; i < set.beganCount; i++) sum += usePair((int) (set.began[i] >>> 32), (int) set.began[i]);
        for (int i = 0; i < set.endedCount; i++) sum += 2 * usePair((int) (set.ended[i] >>> 32), (int) set.ended[i]);
        return (double) sum;
    }

    private static long usePair(int lower, int higher) {
        return (lower + 1L) * higher;
    }
}
