package io.offgrid.examples.dyn4j;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.dyn4j.collision.CollisionPair;
import org.dyn4j.collision.broadphase.BroadphaseDetector;
import org.dyn4j.collision.broadphase.CollisionItemBroadphaseDetectorAdapter;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.AABB;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.Ray;
import org.dyn4j.geometry.Vector2;
import org.dyn4j.world.World;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("any-kernel")
class Dyn4jBroadPhaseTest {
    /**
     * Makes every call on two detectors, requires equal answers, and passes on the leader's. Two separate worlds would
     * drift apart, since the solver depends on the order of the pairs.
     */
    private static final class Twins<T> implements InvocationHandler {
        private final BroadphaseDetector<T> leader;
        private final BroadphaseDetector<T> follower;
        long pairs;
        long items;

        Twins(BroadphaseDetector<T> leader, BroadphaseDetector<T> follower) {
            this.leader = leader;
            this.follower = follower;
        }

        @SuppressWarnings("unchecked") // a proxy has no type arguments
        BroadphaseDetector<T> asDetector() {
            return (BroadphaseDetector<T>) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {BroadphaseDetector.class}, this);
        }

        @Override
        public Object invoke(Object proxy, Method method, Object[] args) throws ReflectiveOperationException {
            Object answer = method.invoke(leader, args);
            Object other = method.invoke(follower, args);
            if (!(answer instanceof Iterator<?> found)) {
                assertEquals(answer, other, method::getName);
                return answer;
            }
            List<Object> results = drain(found);
            assertEquals(distinct(results), distinct(drain((Iterator<?>) other)), method::getName);
            long pairCount =
                    results.stream().filter(CollisionPair.class::isInstance).count();
            pairs += pairCount;
            items += results.size() - pairCount;
            return results.iterator();
        }

        /** The tree reuses one pair object. */
        private static List<Object> drain(Iterator<?> found) {
            List<Object> results = new ArrayList<>();
            found.forEachRemaining(
                    result -> results.add(result instanceof CollisionPair<?> pair ? pair.copy() : result));
            return results;
        }

        private static Set<Object> distinct(List<Object> results) {
            Set<Object> set = new HashSet<>();
            for (Object result : results) {
                Object key =
                        result instanceof CollisionPair<?> pair ? Set.of(pair.getFirst(), pair.getSecond()) : result;
                assertTrue(set.add(key), "a result comes twice");
            }
            return set;
        }
    }

    /** At 3e7, floats are 2 apart, so there the second test in double decides most pairs. */
    @ParameterizedTest
    @CsvSource({"PILE, true, 0", "PILE, false, 0", "SPARSE, true, 0", "SPARSE, false, -1000", "PILE, true, 3e7"})
    void aWorldGetsTheTreesAnswersAtEveryStep(Dyn4jScene scene, boolean gridLeads, double shift) {
        var world = new World<Body>();
        var tree = world.getBroadphaseDetector().getDecoratedBroadphaseDetector();
        var sweptTree = world.getContinuousCollisionDetectionBroadphaseDetector();
        try (var grid = new Dyn4jBroadPhase<>(tree, 2);
                var sweptGrid = new Dyn4jBroadPhase<>(sweptTree, 2)) {
            var twins = gridLeads ? new Twins<>(grid, tree) : new Twins<>(tree, grid);
            var sweptTwins = gridLeads ? new Twins<>(sweptGrid, sweptTree) : new Twins<>(sweptTree, sweptGrid);
            world.setBroadphaseDetector(new CollisionItemBroadphaseDetectorAdapter<>(twins.asDetector()));
            world.setContinuousCollisionDetectionBroadphaseDetector(sweptTwins.asDetector());
            var random = new SplittableRandom(1);
            // The grid grows in the middle of the run, from 128 ids to 256.
            scene.fill(world, 110, random);
            for (int step = 0; step < 240; step++) {
                if (step == 60) {
                    world.shift(new Vector2(shift, -shift));
                }
                world.getBroadphaseDetector().setUpdateTrackingEnabled(step % 100 < 97);
                edit(world, random);
                search(world, random);
                world.step(1);
            }
            assertTrue(grid.size() > 128 && twins.pairs > 500 && twins.items > 500 && sweptTwins.pairs > 100);
            world.removeAllBodies();
            assertFalse(world.getBroadphaseDetector().detectIterator(true).hasNext());
            assertEquals(0, grid.size());
        }
    }

    private static void edit(World<Body> world, SplittableRandom random) {
        Body body = world.getBody(random.nextInt(3, world.getBodyCount()));
        Vector2 at = body.getWorldCenter();
        switch (random.nextInt(10)) {
            case 0 -> world.removeBody(body);
            case 1, 2 -> world.addBody(Dyn4jScene.newBody(at.x + 0.5, at.y + 1, random));
            case 3 -> body.addFixture(Geometry.createCircle(0.2));
            case 4 -> world.getBroadphaseDetector().setUpdated(body);
            default -> {}
        }
    }

    /** The twins compare the answers. */
    private static void search(World<Body> world, SplittableRandom random) {
        var detector = world.getBroadphaseDetector();
        Vector2 target = world.getBody(random.nextInt(world.getBodyCount())).getWorldCenter();
        detector.detectIterator(new AABB(target, random.nextDouble(5)));
        detector.detectIterator(new AABB(-Double.MAX_VALUE, target.y, Double.MAX_VALUE, target.y));
        detector.detectIterator(true);
        Vector2 slanted = new Vector2(random.nextDouble(2 * Math.PI));
        for (Vector2 direction : List.of(slanted, new Vector2(1, 0), new Vector2(0, -1))) {
            double back = Math.pow(10, random.nextDouble(-1, 8));
            var ray = new Ray(direction.product(-back).add(target), direction);
            detector.raycastIterator(ray, 0);
            detector.raycastIterator(ray, back * random.nextDouble(0.5, 2));
            detector.raycastIterator(new Ray(ray.getStart(), direction.getNegative()), 0);
        }
    }

    @Test
    void installedAsDocumentedItStopsAFallingBody() {
        var world = new World<Body>();
        Dyn4jScene.PILE.fill(world, 4, new SplittableRandom(1));
        try (var broadPhase = new Dyn4jBroadPhase<>(world.getBroadphaseDetector(), 2)) {
            world.setBroadphaseDetector(new CollisionItemBroadphaseDetectorAdapter<>(broadPhase));
            world.step(120);
            assertEquals(0.45, world.getBody(3).getWorldCenter().y, 0.2);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1e30, -1e300})
    void aBodyOutOfRangeIsLeftOutUntilItReturns(double x) {
        var world = new World<Body>();
        try (var broadPhase = new Dyn4jBroadPhase<>(world.getBroadphaseDetector(), 2)) {
            world.setBroadphaseDetector(new CollisionItemBroadphaseDetectorAdapter<>(broadPhase));
            addBall(world, 0);
            Body stray = addBall(world, x);
            assertFinds(broadPhase, 1);
            for (double next : new double[] {0.5, x, 0.5, x}) {
                stray.getTransform().setTranslation(next, 0);
                broadPhase.update();
                assertFinds(broadPhase, next == 0.5 ? 2 : 1);
            }
            world.removeBody(stray);
            assertFinds(broadPhase, 1);
        }
    }

    private static Body addBall(World<Body> world, double x) {
        var body = new Body();
        body.addFixture(Geometry.createCircle(1));
        body.getTransform().setTranslation(x, 0);
        world.addBody(body);
        return body;
    }

    /** Searches for one or two balls that overlap at the origin. */
    private static void assertFinds(BroadphaseDetector<?> detector, int balls) {
        var ray = new Ray(new Vector2(-10, 0), new Vector2(1, 0));
        double far = Double.MAX_VALUE;
        assertEquals(balls, detector.raycast(ray, 0).size());
        assertEquals(balls, detector.raycast(ray, 20).size());
        assertEquals(balls, detector.detect(new AABB(-far, -far, far, far)).size());
        assertEquals(balls - 1, detector.detect(true).size());
    }

    /** The race throws if its three broad phases count different pairs at any step. */
    @ParameterizedTest
    @EnumSource(Dyn4jScene.class)
    void theRaceComparesEqualWork(Dyn4jScene scene) {
        String report = Dyn4jRace.race(scene, 300, 2, 60);
        assertTrue(report.matches("(?s)\\w+, [1-9][\\d,]* pairs a step.*x\\)"), report);
    }
}
