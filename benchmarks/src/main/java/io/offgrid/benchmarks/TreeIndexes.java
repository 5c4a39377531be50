package io.offgrid.benchmarks;

import ch.ethz.globis.phtree.PhDistanceF;
import ch.ethz.globis.phtree.PhTreeF;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.ItemVisitor;
import org.locationtech.jts.index.SpatialIndex;
import org.locationtech.jts.index.hprtree.HPRtree;
import org.locationtech.jts.index.strtree.STRtree;
import org.tinspin.index.Index;
import org.tinspin.index.PointMap;

/**
 * Tree libraries on distinct 2D points, with ids boxed once and visitors or iterators reused. JTS trees cannot be
 * updated, so they are built each frame. The others can, and are built once and charged nothing for updates.
 */
final class TreeIndexes {
    static final int NEAREST = 8;

    private TreeIndexes() {}

    abstract static class Tree implements Contestant {
        final Points points;
        final Integer[] ids;
        final double[] center = new double[2];
        final double[] min = new double[2];
        final double[] max = new double[2];

        private final boolean nearest;
        private final int[] hits = new int[Points.MAX_HITS];
        private int subject;
        private int count;

        Tree(Points points, boolean nearest) {
            this.points = points;
            this.nearest = nearest;
            ids = IntStream.range(0, points.count).boxed().toArray(Integer[]::new);
        }

        /** Offers the candidates between {@link #min} and {@link #max}. */
        abstract void searchWindow();

        /** The sum of the ids nearest to {@link #center}. */
        long sumNearest() {
            throw new UnsupportedOperationException();
        }

        final void offer(int other) {
            if (points.areNeighbors(subject, other)) {
                hits[count++] = other;
            }
        }

        @Override
        public long frame() {
            long total = 0;
            for (subject = 0; subject < points.count; subject++) {
                for (int axis = 0; axis < 2; axis++) {
                    center[axis] = points.columns[axis][subject];
                    min[axis] = center[axis] - points.reach();
                    max[axis] = center[axis] + points.reach();
                }
                if (nearest) {
                    total += sumNearest();
                } else {
                    count = 0;
                    searchWindow();
                    total += count;
                }
            }
            return total;
        }
    }

    static final class Jts extends Tree {
        private final boolean hilbert;
        private final Envelope[] envelopes;
        private final Envelope window = new Envelope();
        private final ItemVisitor visitor = item -> offer((Integer) item);
        private SpatialIndex tree;

        Jts(Points points, boolean hilbert) {
            super(points, false);
            this.hilbert = hilbert;
            envelopes = IntStream.range(0, points.count)
                    .mapToObj(id -> new Envelope())
                    .toArray(Envelope[]::new);
        }

        @Override
        public long frame() {
            tree = hilbert ? new HPRtree() : new STRtree();
            for (int id = 0; id < points.count; id++) {
                envelopes[id].init(points.xs[id], points.xs[id], points.ys[id], points.ys[id]);
                tree.insert(envelopes[id], ids[id]);
            }
            return super.frame();
        }

        @Override
        void searchWindow() {
            window.init(min[0], max[0], min[1], max[1]);
            tree.query(window, visitor);
        }
    }

    static final class TinSpin extends Tree {
        private final Index.PointIterator<Integer> window;
        private final Index.PointIteratorKnn<Integer> closest;

        TinSpin(Points points, boolean quadtree, boolean nearest) {
            super(points, nearest);
            double half = Math.max(points.max(0), points.max(1)) / 2 + 1;
            PointMap<Integer> tree = quadtree
                    ? PointMap.Factory.createQuadtreeHC2(2, 10, new double[] {half - 1, half - 1}, half)
                    : PointMap.Factory.createKdTree(2);
            for (int id = 0; id < points.count; id++) {
                tree.insert(new double[] {points.xs[id], points.ys[id]}, ids[id]);
            }
            window = tree.query(min, max);
            closest = tree.queryKnn(center, NEAREST);
        }

        @Override
        void searchWindow() {
            window.reset(min, max);
            while (window.hasNext()) {
                offer(window.next().value());
            }
        }

        @Override
        long sumNearest() {
            long sum = 0;
            closest.reset(center, NEAREST);
            for (int i = 0; i < NEAREST; i++) {
                sum += closest.next().value();
            }
            return sum;
        }
    }

    static final class PhTree extends Tree {
        private final PhTreeF.PhQueryF<Integer> window;
        private final PhTreeF.PhKnnQueryF<Integer> closest;

        PhTree(Points points, boolean nearest) {
            super(points, nearest);
            PhTreeF<Integer> tree = PhTreeF.create(2);
            for (int id = 0; id < points.count; id++) {
                tree.put(new double[] {points.xs[id], points.ys[id]}, ids[id]);
            }
            window = tree.query(min, max);
            closest = tree.nearestNeighbour(NEAREST, center);
        }

        @Override
        void searchWindow() {
            window.reset(min, max);
            while (window.hasNext()) {
                offer(window.nextValue());
            }
        }

        @Override
        long sumNearest() {
            long sum = 0;
            closest.reset(NEAREST, PhDistanceF.THIS, center);
            for (int i = 0; i < NEAREST; i++) {
                sum += closest.nextValue();
            }
            return sum;
        }
    }
}
