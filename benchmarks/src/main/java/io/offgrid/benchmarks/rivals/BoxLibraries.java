package io.offgrid.benchmarks.rivals;

import io.offgrid.benchmarks.Frame;
import io.offgrid.benchmarks.World;
import java.util.Arrays;
import java.util.Iterator;
import org.dyn4j.collision.broadphase.AABBProducer;
import org.dyn4j.collision.broadphase.DynamicAABBTree;
import org.dyn4j.collision.broadphase.StaticValueAABBExpansionMethod;
import org.dyn4j.geometry.AABB;
import org.jbox2d.callbacks.TreeCallback;
import org.jbox2d.collision.broadphase.DynamicTree;
import org.jbox2d.common.Vec2;

/** The dynamic trees of two physics engines, each moving every 2D box and then finding what it overlaps. */
public final class BoxLibraries {
    private BoxLibraries() {}

    public static Frame dyn4j(World boxes) {
        return new Dyn4j(boxes);
    }

    public static Frame jbox2d(World boxes) {
        return new JBox2D(boxes);
    }

    private static final class Dyn4j extends Library implements AABBProducer<Integer> {
        /** The margin that dyn4j's own World gives its tree. */
        private static final double MARGIN = 0.2;

        private final DynamicAABBTree<Integer> tree;
        private final AABB window = new AABB(0, 0, 0, 0);

        Dyn4j(World world) {
            super(world);
            tree = new DynamicAABBTree<>(
                    (a, b) -> true, this, new StaticValueAABBExpansionMethod<>(MARGIN), world.count);
            tree.setUpdateTrackingEnabled(false);
            for (Integer id : ids) tree.add(id);
        }

        @Override
        public AABB compute(Integer id) {
            var result = new AABB(0, 0, 0, 0);
            compute(id, result);
            return result;
        }

        @Override
        public void compute(Integer id, AABB result) {
            AABB.setFromPoints(world.x[id], world.y[id], world.columns[2][id], world.columns[3][id], result);
        }

        @Override
        void update() {
            for (Integer id : ids) tree.update(id);
        }

        @Override
        void search(int id) {
            compute(ids[id], window);
            for (Iterator<Integer> found = tree.detectIterator(window); found.hasNext(); ) offer(found.next());
        }
    }

    private static final class JBox2D extends Library implements TreeCallback {
        private final DynamicTree tree = new DynamicTree();
        private final org.jbox2d.collision.AABB box = new org.jbox2d.collision.AABB();
        private final Vec2 displacement = new Vec2();
        private final int[] proxies = new int[world.count];

        JBox2D(World world) {
            super(world);
            Arrays.setAll(proxies, id -> tree.createProxy(boxOf(id), ids[id]));
        }

        private org.jbox2d.collision.AABB boxOf(int id) {
            box.lowerBound.set(world.x[id], world.y[id]);
            box.upperBound.set(world.columns[2][id], world.columns[3][id]);
            return box;
        }

        @Override
        void update() {
            for (int id = 0; id < world.count; id++) {
                tree.moveProxy(proxies[id], boxOf(id), displacement.set(world.velocity(0, id), world.velocity(1, id)));
            }
        }

        @Override
        void search(int id) {
            tree.query(this, boxOf(id));
        }

        @Override
        public boolean treeCallback(int proxy) {
            offer((Integer) tree.getUserData(proxy));
            return true;
        }
    }
}
