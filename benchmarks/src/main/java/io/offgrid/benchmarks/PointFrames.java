package io.offgrid.benchmarks;

import io.offgrid.NeighborSweep;
import io.offgrid.SpatialGrid;
import io.offgrid.SpatialGrid3D;
import io.offgrid.WorkerPool;
import io.offgrid.benchmarks.rivals.ChainGrid;
import io.offgrid.benchmarks.rivals.SortedGrid;
import io.offgrid.benchmarks.rivals.SortedGrid3D;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Frames in which every point finds its neighbors. Each loop is written out, so that no call in it is shared. */
final class PointFrames {
    private static final int MAX_HITS = 8192;

    private PointFrames() {}

    static Frame forcesByPairs(World world) {
        SpatialGrid grid = world.gridBuilder().build();
        var cursor = grid.newPairCursor();
        var pairs = new Pairs(Pairs.BATCH);
        var forces = new Forces(world);
        return () -> {
            grid.rebuild(world.bound, world.count);
            forces.clear();
            cursor.start(1);
            for (int found; (found = cursor.next(pairs.first, pairs.second, pairs.offsets)) > 0; ) {
                forces.addPairs(pairs, found);
            }
            return forces.checksum();
        };
    }

    static Frame sortedForcesByPairs(World world) {
        var pairs = new Pairs();
        var bySlot = new Forces(world);
        var forces = new Forces(world);
        if (world.is3D) {
            var grid = new SortedGrid3D(world);
            return () -> {
                grid.rebuild();
                grid.pushPairs(pairs, bySlot, forces);
                return forces.checksum();
            };
        }
        var grid = new SortedGrid(world);
        return () -> {
            grid.rebuild();
            grid.pushPairs(pairs, bySlot, forces);
            return forces.checksum();
        };
    }

    static Frame forcesBySweep(World world) {
        SpatialGrid grid = world.gridBuilder().build();
        var sweep = grid.newNeighborSweep();
        var near = new Pairs(Pairs.BATCH);
        var forces = new Forces(world);
        return () -> {
            grid.rebuild(world.bound, world.count);
            for (sweep.start(1); sweep.next(); )
                forces.set(sweep.id(), near, sweep.neighbors(near.second, near.offsets));
            return forces.checksum();
        };
    }

    static Frame sortedForcesInScan(World world) {
        var forces = new Forces(world);
        if (world.is3D) {
            var grid = new SortedGrid3D(world);
            return () -> {
                grid.rebuild();
                grid.pushEach(forces);
                return forces.checksum();
            };
        }
        var grid = new SortedGrid(world);
        return () -> {
            grid.rebuild();
            grid.pushEach(forces);
            return forces.checksum();
        };
    }

    /** No index: every pair of 2D points is tested. */
    static Frame forcesByPlainLoop(World world) {
        var forces = new Forces(world);
        return () -> {
            float[] x = world.x, y = world.y;
            forces.clear();
            for (int a = 0; a < x.length; a++) {
                for (int b = 0; b < a; b++) {
                    float dx = x[b] - x[a], dy = y[b] - y[a], squared = dx * dx + dy * dy;
                    if (squared <= 1) {
                        float weight = Forces.weight(squared);
                        forces.x[a] -= dx * weight;
                        forces.y[a] -= dy * weight;
                        forces.x[b] += dx * weight;
                        forces.y[b] += dy * weight;
                    }
                }
            }
            return forces.checksum();
        };
    }

    static Frame queries(World world) {
        return queries(world, true);
    }

    static Frame insertsAndQueries(World world) {
        return queries(world, false);
    }

    private static Frame queries(World world, boolean rebuilds) {
        var grid = world.newGrid2D();
        var reader = grid.newReader();
        int[] hits = new int[MAX_HITS];
        return () -> {
            if (rebuilds) {
                grid.rebuild(world.bound, world.count);
            } else {
                grid.clear();
                for (int id = 0; id < world.count; id++) grid.insert(id, world.x[id], world.y[id]);
            }
            long sum = 0;
            for (int id = 0; id < world.count; id++) {
                sum += world.use(hits, reader.queryRadius(world.x[id], world.y[id], world.cellSize, hits));
            }
            return (double) sum;
        };
    }

    static Frame sortedQueries(World world) {
        var grid = new SortedGrid(world);
        int[] hits = new int[MAX_HITS];
        return () -> {
            grid.rebuild();
            long sum = 0;
            for (int id = 0; id < world.count; id++) {
                sum += world.use(hits, grid.query(world.x[id], world.y[id], world.cellSize, hits, 0));
            }
            return (double) sum;
        };
    }

    static Frame chainedQueries(World world) {
        var grid = new ChainGrid(world);
        int[] hits = new int[MAX_HITS];
        return () -> {
            grid.refillPoints();
            long sum = 0;
            for (int id = 0; id < world.count; id++) {
                sum += world.use(hits, grid.queryRadius(world.x[id], world.y[id], world.cellSize, hits));
            }
            return (double) sum;
        };
    }

    static Frame queries3D(World world) {
        var grid = (SpatialGrid3D) world.gridBuilder().build();
        var reader = grid.newReader();
        int[] hits = new int[MAX_HITS];
        return () -> {
            grid.rebuild(world.bound, world.count);
            long sum = 0;
            for (int id = 0; id < world.count; id++) {
                sum += world.use(hits, reader.queryRadius(world.x[id], world.y[id], world.columns[2][id], 1, hits));
            }
            return (double) sum;
        };
    }

    static Frame sortedQueries3D(World world) {
        var grid = new SortedGrid3D(world);
        int[] hits = new int[MAX_HITS];
        return () -> {
            grid.rebuild();
            long sum = 0;
            for (int id = 0; id < world.count; id++) {
                sum += world.use(hits, grid.query(world.x[id], world.y[id], world.columns[2][id], 1, hits, 0));
            }
            return (double) sum;
        };
    }

    private static int roomForLists(World world) {
        return (world.is3D ? 40 : 14) * world.count;
    }

    /**
     * Keeps every list of neighbors, and where it is by id. Each thread fills an array of its own, and positions count
     * through those arrays in order.
     */
    static Frame storedLists(World world, int threads) {
        var pool = new WorkerPool(threads);
        SpatialGrid grid = world.gridBuilder().workers(pool).build();
        var sweeps = new NeighborSweep[threads];
        Arrays.setAll(sweeps, share -> grid.newNeighborSweep());
        int[][] lists = new int[threads][roomForLists(world) / threads];
        int[] from = new int[world.count], to = new int[world.count];
        int[] totals = new int[threads];
        IntConsumer store = share -> {
            NeighborSweep sweep = sweeps[share];
            int[] mine = lists[share];
            int first = mine.length * share, next = 0;
            sweep.setPartition(share, threads);
            for (sweep.start(1); sweep.next(); ) {
                int id = sweep.id();
                from[id] = first + next;
                next += sweep.appendNeighbors(mine, next);
                to[id] = first + next;
            }
            totals[share] = next;
        };
        return () -> {
            grid.rebuild(world.bound, world.count);
            pool.run(threads, store);
            int sum = 0;
            for (int total : totals) sum += total;
            return sum;
        };
    }

    static Frame sortedStoredLists(World world) {
        int[] lists = new int[roomForLists(world)], from = new int[world.count], to = new int[world.count];
        if (world.is3D) {
            var grid = new SortedGrid3D(world);
            return () -> {
                grid.rebuild();
                return grid.storeLists(lists, from, to);
            };
        }
        var grid = new SortedGrid(world);
        return () -> {
            grid.rebuild();
            return grid.storeLists(lists, from, to);
        };
    }
}
