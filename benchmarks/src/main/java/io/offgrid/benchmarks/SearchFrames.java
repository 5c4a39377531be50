package io.offgrid.benchmarks;

import io.offgrid.Columns;
import io.offgrid.InterestSet;
import io.offgrid.benchmarks.rivals.KdTree;
import io.offgrid.benchmarks.rivals.SortedGrid;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Frames of rays, nearest entities and interest sets, in 2D. */
final class SearchFrames {
    /** So many that the processor cannot learn their branches from one frame to the next. */
    private static final int RAYS = 200_000;

    private static final int NEAREST = 8;
    private static final int OBSERVERS = 1000;
    private static final int MAX_VISIBLE = 512;
    private static final float ENTER = 64;
    static final float LEAVE = 68;

    private SearchFrames() {}

    /** The segments, each up to 40 along either axis: x0, y0, x1, y1. */
    private static float[][] bullets(World world) {
        var random = new SplittableRandom(4);
        float[][] ends = new float[4][];
        for (int axis = 0; axis < 2; axis++) {
            ends[axis] = World.uniform(random, RAYS, 100, world.extent[axis] - 100);
            ends[axis + 2] = World.uniform(random, RAYS, -40, 40);
            for (int i = 0; i < RAYS; i++) ends[axis + 2][i] += ends[axis][i];
        }
        return ends;
    }

    static Frame rays(World world) {
        var grid = world.newGrid2D();
        var reader = grid.newReader();
        float[][] ends = bullets(world);
        int[] hit = new int[1];
        float[] fraction = new float[1];
        return () -> {
            grid.rebuild(world.bound, world.count);
            double sum = 0;
            for (int i = 0; i < RAYS; i++) {
                int found = reader.queryRay(ends[0][i], ends[1][i], ends[2][i], ends[3][i], 0, hit, fraction, 1);
                sum += found == 1 ? fraction[0] : 1;
            }
            return sum;
        };
    }

    static Frame sortedRays(World world) {
        var grid = new SortedGrid(world);
        float[][] ends = bullets(world);
        return () -> {
            grid.rebuild();
            double sum = 0;
            for (int i = 0; i < RAYS; i++) sum += grid.firstHit(ends[0][i], ends[1][i], ends[2][i], ends[3][i]);
            return sum;
        };
    }

    private static int[] teams(World world) {
        return IntStream.range(0, world.count).map(id -> 1 + id % 2).toArray();
    }

    static Frame nearestEnemy(World world) {
        var grid = world.newGrid2D();
        var reader = grid.newReader();
        int[] teams = teams(world), enemy = new int[1];
        float[] distance = new float[1];
        Columns columns = world.bound.withLayers(teams);
        return () -> {
            grid.rebuild(columns, world.count);
            double sum = 0;
            for (int id = 0; id < world.count; id++) {
                reader.setLayerMask(3 - teams[id]);
                reader.queryNearest(world.x[id], world.y[id], Float.POSITIVE_INFINITY, enemy, distance, 1);
                sum += distance[0];
            }
            return sum;
        };
    }

    static Frame kdTreeNearestEnemy(World world) {
        int[] teams = teams(world);
        KdTree[] enemies = {new KdTree(world.count), new KdTree(world.count)};
        return () -> {
            enemies[0].rebuild(world.x, world.y, teams, 2);
            enemies[1].rebuild(world.x, world.y, teams, 1);
            double sum = 0;
            for (int id = 0; id < world.count; id++) sum += enemies[id % 2].nearest(world.x[id], world.y[id], 1);
            return sum;
        };
    }

    /** Each point is one of its own eight. The checksum adds the distances to the eighth, which ties do not change. */
    static Frame nearestEight(World world) {
        var grid = world.newGrid2D();
        var reader = grid.newReader();
        int[] ids = new int[NEAREST];
        float[] distances = new float[NEAREST];
        return () -> {
            grid.rebuild(world.bound, world.count);
            double sum = 0;
            for (int id = 0; id < world.count; id++) {
                reader.queryNearest(world.x[id], world.y[id], Float.POSITIVE_INFINITY, ids, distances, NEAREST);
                sum += distances[NEAREST - 1];
            }
            return sum;
        };
    }

    static Frame kdTreeNearestEight(World world) {
        var tree = new KdTree(world.count);
        int[] layers = new int[world.count];
        Arrays.fill(layers, 1);
        return () -> {
            tree.rebuild(world.x, world.y, layers, 1);
            double sum = 0;
            for (int id = 0; id < world.count; id++) sum += tree.nearest(world.x[id], world.y[id], NEAREST);
            return sum;
        };
    }

    /** The checksum adds the ids that entered, and twice those that left. */
    static Frame interest(World world) {
        var grid = world.newGrid2D();
        var reader = grid.newReader();
        var sets = new InterestSet[OBSERVERS];
        Arrays.setAll(sets, observer -> new InterestSet(MAX_VISIBLE));
        return () -> {
            grid.rebuild(world.bound, world.count);
            long sum = 0;
            for (int observer = 0; observer < OBSERVERS; observer++) {
                InterestSet set = sets[observer];
                reader.updateInterest(set, world.x[observer], world.y[observer], ENTER, LEAVE);
                for (int i = 0; i < set.enteredCount(); i++) sum += set.entered(i);
                for (int i = 0; i < set.leftCount(); i++) sum += 2L * set.left(i);
            }
            return (double) sum;
        };
    }

    static Frame sortedStamps(World world) {
        return new Stamps(world);
    }

    /** Interest sets by hand: two queries for each observer, compared with its members by a stamp per id. */
    private static final class Stamps implements Frame {
        private final World world;
        private final SortedGrid grid;
        private final int[][] members = new int[OBSERVERS][MAX_VISIBLE];
        private final int[] sizes = new int[OBSERVERS], hits = new int[2 * MAX_VISIBLE];
        private final int[] stamps;
        private int clock;

        Stamps(World world) {
            this.world = world;
            grid = new SortedGrid(world);
            stamps = new int[world.count];
        }

        @Override
        public double run() {
            grid.rebuild();
            long sum = 0;
            for (int observer = 0; observer < OBSERVERS; observer++) sum += update(observer);
            return (double) sum;
        }

        private int around(int observer, float radius) {
            return grid.query(world.x[observer], world.y[observer], radius, hits, 0);
        }

        private long update(int observer) {
            clock += 2;
            int inRange = clock, kept = 0;
            int[] seen = members[observer];
            long sum = 0;
            for (int i = around(observer, LEAVE) - 1; i >= 0; i--) stamps[hits[i]] = inRange;
            for (int i = 0; i < sizes[observer]; i++) {
                int id = seen[i];
                if (stamps[id] == inRange) {
                    stamps[id] = inRange + 1;
                    seen[kept++] = id;
                } else {
                    sum += 2L * id;
                }
            }
            for (int i = around(observer, ENTER) - 1; i >= 0; i--) {
                if (stamps[hits[i]] == inRange) {
                    seen[kept++] = hits[i];
                    sum += hits[i];
                }
            }
            sizes[observer] = kept;
            return sum;
        }
    }
}
