package io.offgrid.benchmarks;

import io.offgrid.Axis;
import io.offgrid.GridReader2D;
import io.offgrid.SpatialGrid2D;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.dyn4j.collision.broadphase.AABBProducer;
import org.dyn4j.collision.broadphase.DynamicAABBTree;
import org.dyn4j.collision.broadphase.StaticValueAABBExpansionMethod;
import org.dyn4j.geometry.AABB;
import org.jbox2d.callbacks.TreeCallback;
import org.jbox2d.collision.broadphase.DynamicTree;
import org.jbox2d.common.Vec2;

/** A frame moves every box, updates the index, and then finds the boxes that each one overlaps. */
final class BoxIndexes {
    private BoxIndexes() {}

    abstract static class BoxIndex implements Contestant {
        final MovingBoxes boxes;
        final int[] hits = new int[Points.MAX_HITS];

        BoxIndex(MovingBoxes boxes) {
            this.boxes = boxes;
        }

        abstract void update(int id);

        abstract int query(int id);

        @Override
        public final long frame() {
            boxes.step();
            for (int id = 0; id < boxes.count; id++) {
                update(id);
            }
            long total = 0;
            for (int id = 0; id < boxes.count; id++) {
                total += query(id);
            }
            return total;
        }
    }

    static final class OffGrid extends BoxIndex {
        private final SpatialGrid2D grid;
        private final GridReader2D reader;

        OffGrid(MovingBoxes boxes) {
            super(boxes);
            Axis axis = Axis.bounded(0, boxes.side);
            grid = SpatialGrid2D.builder(axis, axis)
                    .capacity(boxes.count)
                    .cellSize(2)
                    .bodies()
                    .build();
            reader = grid.newReader();
        }

        @Override
        void update(int id) {
            grid.insertBox(id, boxes.minX[id], boxes.minY[id], boxes.maxX[id], boxes.maxY[id]);
        }

        @Override
        int query(int id) {
            return reader.queryBox(boxes.minX[id], boxes.minY[id], boxes.maxX[id], boxes.maxY[id], hits);
        }

        @Override
        public void close() {
            grid.close();
        }
    }

    static final class Dyn4j extends BoxIndex implements AABBProducer<Integer> {
        /** The margin that dyn4j's own World gives its tree. */
        private static final double MARGIN = 0.2;

        private final DynamicAABBTree<Integer> tree;
        private final Integer[] ids;
        private final AABB window = new AABB(0, 0, 0, 0);

        Dyn4j(MovingBoxes boxes) {
            super(boxes);
            tree = new DynamicAABBTree<>(
                    (a, b) -> true, this, new StaticValueAABBExpansionMethod<>(MARGIN), boxes.count);
            tree.setUpdateTrackingEnabled(false);
            ids = IntStream.range(0, boxes.count).boxed().toArray(Integer[]::new);
            for (Integer id : ids) {
                tree.add(id);
            }
        }

        @Override
        public AABB compute(Integer id) {
            return new AABB(boxes.minX[id], boxes.minY[id], boxes.maxX[id], boxes.maxY[id]);
        }

        @Override
        public void compute(Integer id, AABB result) {
            AABB.setFromPoints(boxes.minX[id], boxes.minY[id], boxes.maxX[id], boxes.maxY[id], result);
        }

        @Override
        void update(int id) {
            tree.update(ids[id]);
        }

        @Override
        int query(int id) {
            compute(ids[id], window);
            int count = 0;
            for (Iterator<Integer> candidates = tree.detectIterator(window); candidates.hasNext(); ) {
                int other = candidates.next();
                if (boxes.overlap(id, other)) {
                    hits[count++] = other;
                }
            }
            return count;
        }
    }

    static final class JBox2D extends BoxIndex implements TreeCallback {
        private final DynamicTree tree = new DynamicTree();
        private final org.jbox2d.collision.AABB box = new org.jbox2d.collision.AABB();
        private final Vec2 displacement = new Vec2();
        private final int[] proxies;
        private int subject;
        private int count;

        JBox2D(MovingBoxes boxes) {
            super(boxes);
            proxies = IntStream.range(0, boxes.count)
                    .map(id -> tree.createProxy(boxOf(id), id))
                    .toArray();
        }

        private org.jbox2d.collision.AABB boxOf(int id) {
            box.lowerBound.set(boxes.minX[id], boxes.minY[id]);
            box.upperBound.set(boxes.maxX[id], boxes.maxY[id]);
            return box;
        }

        @Override
        void update(int id) {
            tree.moveProxy(proxies[id], boxOf(id), displacement.set(boxes.stepX[id], boxes.stepY[id]));
        }

        @Override
        int query(int id) {
            subject = id;
            count = 0;
            tree.query(this, boxOf(id));
            return count;
        }

        @Override
        public boolean treeCallback(int proxy) {
            int other = (Integer) tree.getUserData(proxy);
            if (boxes.overlap(subject, other)) {
                hits[count++] = other;
            }
            return true;
        }
    }
}
