package io.offgrid.examples.dyn4j;

import io.offgrid.Kernels;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.dyn4j.collision.BasicCollisionItem;
import org.dyn4j.collision.CollisionItem;
import org.dyn4j.collision.broadphase.BroadphaseDetector;
import org.dyn4j.collision.broadphase.DynamicAABBTree;
import org.dyn4j.dynamics.Body;
import org.dyn4j.dynamics.BodyFixture;
import org.dyn4j.dynamics.ContinuousDetectionMode;
import org.dyn4j.world.World;

/**
 * Times three broad phases on the same motion. One world steps, and then each in turn does what a step asks of it:
 * update every box, and list the pairs of those that moved.
 */
final class Dyn4jRace {
    static final int BODIES = 2000;
    static final float CELL_SIZE = 2;

    private static final int STEPS = 300;

    private Dyn4jRace() {}

    static void run(int bodies, float cellSize) {
        if (!Kernels.warmUp(Duration.ofMinutes(1))) {
            System.out.println("the warm-up did not finish, so these times are those of the scalar kernels");
        }
        System.out.printf(
                Locale.ROOT, "%,d bodies, %d steps, cells of %s; %s%n", bodies, STEPS, cellSize, Kernels.describe());
        for (Dyn4jScene scene : Dyn4jScene.values()) {
            race(scene, BODIES, cellSize, STEPS); // gives the JIT every scene
        }
        for (Dyn4jScene scene : Dyn4jScene.values()) {
            System.out.println(race(scene, bodies, cellSize, STEPS));
        }
    }

    /**
     * Runs twice, with the grids in each other's place. Even two equal grids measure up to 7% apart, and the same place
     * loses each time.
     */
    static String race(Dyn4jScene scene, int bodies, float cellSize, int steps) {
        List<Totals> once = step(scene, bodies, steps, new OffGridBoxIndex(cellSize), new NaiveBoxIndex(cellSize));
        List<Totals> swapped = step(scene, bodies, steps, new NaiveBoxIndex(cellSize), new OffGridBoxIndex(cellSize));
        return report(
                scene,
                2 * steps,
                once.get(0).plus(swapped.get(2)),
                once.get(1).plus(swapped.get(1)),
                once.get(2).plus(swapped.get(0)));
    }

    /** Returns the totals of the first index, the tree and the last index. */
    private static List<Totals> step(Dyn4jScene scene, int bodies, int steps, BoxIndex firstIndex, BoxIndex lastIndex) {
        var world = new World<Body>();
        world.getSettings().setContinuousDetectionMode(ContinuousDetectionMode.NONE);
        scene.fill(world, bodies, new SplittableRandom(1));
        var own = world.getBroadphaseDetector();
        var tree =
                new DynamicAABBTree<>(own.getBroadphaseFilter(), own.getAABBProducer(), own.getAABBExpansionMethod());
        tree.setUpdateTrackingEnabled(true);
        try (var first = new Dyn4jBroadPhase<>(own, firstIndex);
                var last = new Dyn4jBroadPhase<>(own, lastIndex)) {
            List<Lane> lanes = List.of(new Lane(first, world), new Lane(tree, world), new Lane(last, world));
            for (int step = 0; step < steps; step++) {
                world.step(1);
                // Whoever goes first brings the bodies into the cache, so that place rotates.
                for (int turn = 0; turn < lanes.size(); turn++) {
                    lanes.get((step + turn) % lanes.size()).step();
                }
                if (lanes.stream().anyMatch(lane -> lane.totals.pairs != lanes.getFirst().totals.pairs)) {
                    throw new IllegalStateException("the broad phases disagree at step " + step);
                }
            }
            return lanes.stream().map(lane -> lane.totals).toList();
        }
    }

    /** The grids do all their work when asked for pairs. The rest is dyn4j computing boxes, the same for both. */
    private static String report(Dyn4jScene scene, int steps, Totals offGrid, Totals tree, Totals naive) {
        double toMillis = 1e-6 / steps;
        return String.format(
                Locale.ROOT,
                "%s, %,d pairs a step%n"
                        + "  broad phase: OffGrid %.3f ms, dyn4j's tree %.3f ms (%.2fx), naive grid %.3f ms (%.2fx)%n"
                        + "  of that, in the grid: OffGrid %.3f ms, naive grid %.3f ms (%.2fx)",
                scene.name().toLowerCase(Locale.ROOT),
                offGrid.pairs / steps,
                offGrid.nanos * toMillis,
                tree.nanos * toMillis,
                (double) tree.nanos / offGrid.nanos,
                naive.nanos * toMillis,
                (double) naive.nanos / offGrid.nanos,
                offGrid.pairNanos * toMillis,
                naive.pairNanos * toMillis,
                (double) naive.pairNanos / offGrid.pairNanos);
    }

    private record Totals(long nanos, long pairNanos, long pairs) {
        Totals plus(Totals other) {
            return new Totals(nanos + other.nanos, pairNanos + other.pairNanos, pairs + other.pairs);
        }
    }

    private static final class Lane {
        final BroadphaseDetector<CollisionItem<Body, BodyFixture>> detector;
        Totals totals = new Totals(0, 0, 0);

        Lane(BroadphaseDetector<CollisionItem<Body, BodyFixture>> detector, World<Body> world) {
            this.detector = detector;
            for (Body body : world.getBodies()) {
                detector.add(new BasicCollisionItem<>(body, body.getFixture(0)));
            }
        }

        void step() {
            long start = System.nanoTime();
            detector.update();
            long updated = System.nanoTime();
            long pairs = 0;
            for (var found = detector.detectIterator(); found.hasNext(); found.next()) {
                pairs++;
            }
            detector.clearUpdates();
            long end = System.nanoTime();
            totals = totals.plus(new Totals(end - start, end - updated, pairs));
        }
    }
}
