package io.offgrid.benchmarks;

import io.offgrid.SpatialGrid;
import io.offgrid.benchmarks.rivals.ChainGrid;
import io.offgrid.benchmarks.rivals.SortedBoxes;
import io.offgrid.benchmarks.rivals.SortedBoxes3D;
import io.offgrid.benchmarks.rivals.SortedGrid;
import io.offgrid.benchmarks.rivals.SortedGrid3D;

/** Frames in which boxes or balls find what they touch. */
final class BodyFrames {
    private BodyFrames() {}

    static Frame pairs(World world) {
        SpatialGrid grid = world.gridBuilder().build();
        var cursor = grid.newPairCursor();
        var pairs = new Pairs(Pairs.BATCH);
        return () -> {
            grid.rebuild(world.bound, world.count);
            long sum = 0;
            cursor.start(0);
            for (int found; (found = cursor.next(pairs.first, pairs.second)) > 0; ) sum += world.use(pairs, found);
            return (double) sum;
        };
    }

    static Frame sortedBoxPairs(World world) {
        if (world.is3D) {
            var boxes = new SortedBoxes3D(world);
            return () -> {
                boxes.rebuild();
                return (double) boxes.touchingPairs();
            };
        }
        var boxes = new SortedBoxes(world);
        return () -> {
            boxes.rebuild();
            return (double) boxes.touchingPairs();
        };
    }

    static Frame sortedBallPairs(World world) {
        var pairs = new Pairs();
        if (world.is3D) {
            var grid = new SortedGrid3D(world);
            return () -> {
                grid.rebuild();
                return (double) grid.touchingPairs(pairs);
            };
        }
        var grid = new SortedGrid(world);
        return () -> {
            grid.rebuild();
            return (double) grid.touchingPairs(pairs);
        };
    }

    static Frame boxQueries(World world) {
        return boxQueries(world, true);
    }

    static Frame boxMovesAndQueries(World world) {
        return boxQueries(world, false);
    }

    private static Frame boxQueries(World world, boolean rebuilds) {
        var grid = world.newGrid2D();
        var reader = grid.newReader();
        float[] minX = world.x, minY = world.y, maxX = world.columns[2], maxY = world.columns[3];
        int[] hits = new int[Pairs.BATCH];
        return () -> {
            if (rebuilds) {
                grid.rebuild(world.bound, world.count);
            } else {
                for (int id = 0; id < world.count; id++) grid.insertBox(id, minX[id], minY[id], maxX[id], maxY[id]);
            }
            long sum = 0;
            for (int id = 0; id < world.count; id++) {
                sum += world.use(hits, reader.queryBox(minX[id], minY[id], maxX[id], maxY[id], hits));
            }
            return (double) sum;
        };
    }

    static Frame sortedBoxQueries(World world) {
        var boxes = new SortedBoxes(world);
        float[] minX = world.x, minY = world.y, maxX = world.columns[2], maxY = world.columns[3];
        return () -> {
            boxes.rebuild();
            long sum = 0;
            for (int id = 0; id < world.count; id++) {
                sum += world.use(boxes.hits.second, boxes.query(minX[id], minY[id], maxX[id], maxY[id]));
            }
            return (double) sum;
        };
    }

    static Frame chainedBoxQueries(World world) {
        var grid = new ChainGrid(world);
        float[] minX = world.x, minY = world.y, maxX = world.columns[2], maxY = world.columns[3];
        int[] hits = new int[Pairs.BATCH];
        return () -> {
            grid.refillBoxes();
            long sum = 0;
            for (int id = 0; id < world.count; id++) {
                sum += world.use(hits, grid.queryBox(minX[id], minY[id], maxX[id], maxY[id], hits));
            }
            return (double) sum;
        };
    }
}
