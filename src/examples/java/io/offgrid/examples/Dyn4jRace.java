package io.offgrid.examples;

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

    /** The first rounds give the JIT every scene, and only the last is reported. */
    private static final int ROUNDS = 2;

    private Dyn4jRace() {}

    static void run(int bodies, float cellSize) {
        if (!Kernels.warmUp(Duration.ofMinutes(1))) {
            System.out.println("the kernels are not compiled yet, so OffGrid's times will be too high");
        }
        System.out.printf(
                Locale.ROOT, "%,d bodies, %d steps, cells of %s; %s%n", bodies, STEPS, cellSize, Kernels.describe());
        for (int round = 1; round <= ROUNDS; round++) {
            for (Dyn4jScene scene : Dyn4jScene.values()) {
                String report = race(scene, bodies, cellSize, STEPS);
                if (round == ROUNDS) {
                    System.out.println(report);
                }
            }
        }
    }

    static String race(Dyn4jScene scene, int bodies, float cellSize, int steps) {
        var world = new World<Body>();
        world.getSettings().setContinuousDetectionMode(ContinuousDetectionMode.NONE);
        scene.fill(world, bodies, new SplittableRandom(1));
        var own = world.getBroadphaseDetector();
        var tree =
                new DynamicAABBTree<>(own.getBroadphaseFilter(), own.getAABBProducer(), own.getAABBExpansionMethod());
        tree.setUpdateTrackingEnabled(true);
        try (var offGrid = new Dyn4jBroadPhase<>(own, cellSize);
                var naive = new Dyn4jBroadPhase<>(own, new NaiveBoxIndex(cellSize))) {
            List<Lane> lanes = List.of(new Lane(offGrid, world), new Lane(tree, world), new Lane(naive, world));
            for (int step = 0; step < steps; step++) {
                world.step(1);
                // Whoever goes first brings the bodies into the cache, so that place rotates.
                for (int turn = 0; turn < lanes.size(); turn++) {
                    lanes.get((step + turn) % lanes.size()).step();
                }
                if (lanes.stream().anyMatch(lane -> lane.pairs != lanes.getFirst().pairs)) {
                    throw new IllegalStateException("the broad phases disagree at step " + step);
                }
            }
            return report(scene, steps, lanes.get(0), lanes.get(1), lanes.get(2));
        }
    }

    /** The grids do all their work when asked for pairs. The rest is dyn4j computing boxes, the same for both. */
    private static String report(Dyn4jScene scene, int steps, Lane offGrid, Lane tree, Lane naive) {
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

    private static final class Lane {
        final BroadphaseDetector<CollisionItem<Body, BodyFixture>> detector;
        long nanos;
        long pairNanos;
        long pairs;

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
            for (var found = detector.detectIterator(); found.hasNext(); found.next()) {
                pairs++;
            }
            detector.clearUpdates();
            long end = System.nanoTime();
            nanos += end - start;
            pairNanos += end - updated;
        }
    }
}
