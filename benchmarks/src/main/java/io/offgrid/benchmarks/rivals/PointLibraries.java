package io.offgrid.benchmarks.rivals;

import ch.ethz.globis.phtree.PhTreeF;
import io.offgrid.benchmarks.Frame;
import io.offgrid.benchmarks.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.ItemVisitor;
import org.locationtech.jts.index.hprtree.HPRtree;
import org.tinspin.index.Index;
import org.tinspin.index.PointMap;

/** Other indexes of 2D points, each finding all within 1 of every point. Keys, visitors and iterators are reused. */
public final class PointLibraries {
    private PointLibraries() {}

    /** The usual first attempt, done with care: keys are mixed so that they hash well, and lists are reused. */
    public static Frame hashMap(World points) {
        return new Library(points) {
            private final Map<Long, List<Integer>> cells = new HashMap<>();

            private long key(int id, int right, int up) {
                long column = (long) (world.x[id] / REACH) + right, row = (long) (world.y[id] / REACH) + up;
                return ((row << 21) + column) * 0x9E3779B97F4A7C15L;
            }

            @Override
            void update() {
                cells.values().forEach(List::clear);
                for (int id = 0; id < world.count; id++) {
                    cells.computeIfAbsent(key(id, 0, 0), key -> new ArrayList<>())
                            .add(ids[id]);
                }
            }

            @Override
            void search(int id) {
                for (int cell = 0; cell < 9; cell++) {
                    List<Integer> members = cells.get(key(id, cell % 3 - 1, cell / 3 - 1));
                    for (int i = 0; members != null && i < members.size(); i++) offer(members.get(i));
                }
            }
        };
    }

    /** It cannot be updated, so it is built each frame. */
    public static Frame jts(World points) {
        Envelope[] envelopes = new Envelope[points.count];
        Arrays.setAll(envelopes, id -> new Envelope());
        return new Library(points) {
            private final Envelope window = new Envelope();
            private final ItemVisitor visitor = item -> offer((Integer) item);
            private HPRtree tree;

            @Override
            void update() {
                tree = new HPRtree();
                for (int id = 0; id < world.count; id++) {
                    envelopes[id].init(world.x[id], world.x[id], world.y[id], world.y[id]);
                    tree.insert(envelopes[id], ids[id]);
                }
            }

            @Override
            void search(int id) {
                window.init(world.x[id] - REACH, world.x[id] + REACH, world.y[id] - REACH, world.y[id] + REACH);
                tree.query(window, visitor);
            }
        };
    }

    public static Frame quadtree(World points) {
        double half = points.extent[0] / 2.0 + 1;
        PointMap<Integer> tree = PointMap.Factory.createQuadtreeHC2(2, 10, new double[] {half - 1, half - 1}, half);
        Index.PointIterator<Integer> found = tree.query(new double[2], new double[2]);
        return new KeyedTree(points) {
            @Override
            void move(Integer id, double[] from, double[] to) {
                if (from == null) tree.insert(to, id);
                else tree.update(from, to);
            }

            @Override
            void searchWindow(double[] min, double[] max) {
                for (found.reset(min, max); found.hasNext(); )
                    offer(found.next().value());
            }
        };
    }

    public static Frame phTree(World points) {
        PhTreeF<Integer> tree = PhTreeF.create(2);
        PhTreeF.PhQueryF<Integer> found = tree.query(new double[2], new double[2]);
        return new KeyedTree(points) {
            @Override
            void move(Integer id, double[] from, double[] to) {
                if (from == null) tree.put(to, id);
                else tree.update(from, to);
            }

            @Override
            void searchWindow(double[] min, double[] max) {
                for (found.reset(min, max); found.hasNext(); ) offer(found.nextValue());
            }
        };
    }

    /** A tree that moves an entry from one key to another. It may keep a key, so each id has two that take turns. */
    private abstract static class KeyedTree extends Library {
        private final double[][][] keys = new double[2][world.count][2];
        private final double[] min = new double[2], max = new double[2];
        private int updates;

        KeyedTree(World world) {
            super(world);
        }

        /** With {@code from} null, inserts. */
        abstract void move(Integer id, double[] from, double[] to);

        abstract void searchWindow(double[] min, double[] max);

        @Override
        final void update() {
            double[][] from = keys[updates % 2], to = keys[1 - updates % 2];
            for (int id = 0; id < world.count; id++) {
                to[id][0] = world.x[id];
                to[id][1] = world.y[id];
                move(ids[id], updates == 0 ? null : from[id], to[id]);
            }
            updates++;
        }

        @Override
        final void search(int id) {
            for (int axis = 0; axis < 2; axis++) {
                min[axis] = world.columns[axis][id] - REACH;
                max[axis] = world.columns[axis][id] + REACH;
            }
            searchWindow(min, max);
        }
    }
}
