package io.offgrid.examples;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.artemis.World;
import io.offgrid.examples.ArtemisWorld.Enemy;
import io.offgrid.examples.ArtemisWorld.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExamplesTest {
    private static boolean isWithin(float dx, float dy, float radius) {
        return dx * dx + dy * dy <= radius * radius;
    }

    private static int[] sorted(int[] ids, int count) {
        return Arrays.stream(ids, 0, count).sorted().toArray();
    }

    @Test
    void exactlyTheMonstersInRangeGiveChase() {
        try (var game = new Aggro()) {
            for (int frame = 0; frame < 50; frame++) {
                float playerX = 100f + 10 * frame;
                float[] x = game.x.clone();
                float[] y = game.y.clone();
                int[] inRange = IntStream.range(0, Aggro.MONSTERS)
                        .filter(id -> isWithin(x[id] - playerX, y[id] - 300, Aggro.RANGE))
                        .toArray();
                assertTrue(inRange.length > 0);
                assertEquals(inRange.length, game.frame(playerX, 300));
                assertArrayEquals(
                        inRange,
                        IntStream.range(0, Aggro.MONSTERS)
                                .filter(id -> game.x[id] != x[id] || game.y[id] != y[id])
                                .toArray());
            }
        }
    }

    @Test
    void aGuardSeesWhatIsAheadInRangeAndNotBehindABlock() {
        try (var world = new VoxelSight()) {
            int guard = world.addMob(0.5f, 64.5f, 0.5f);
            int ahead = world.addMob(10, 64.5f, 0.5f);
            int onALedge = world.addMob(10, 70, 0.5f);
            int behind = world.addMob(-3, 64.5f, 0.5f);
            world.addMob(3, 64.5f, 9); // to the side
            world.addMob(30, 64.5f, 0.5f); // too far
            world.finishLoading();
            int[] seen = new int[8];
            assertArrayEquals(new int[] {ahead, onALedge}, sorted(seen, world.look(guard, 1, 0, 0, seen)));
            world.addBlock(5, 64, 0);
            assertArrayEquals(new int[] {onALedge}, sorted(seen, world.look(guard, 1, 0, 0, seen)));
            assertArrayEquals(new int[] {behind}, sorted(seen, world.look(guard, -1, 0, 0, seen)));
        }
    }

    @Test
    void theBroadPhaseFindsEveryContactAndThePileSettles() {
        try (var world = new BroadPhase()) {
            int touching = 0;
            for (int a = 0; a < BroadPhase.CIRCLES; a++) {
                for (int b = 0; b < a; b++) {
                    float reach = world.radius[a] + world.radius[b];
                    touching += isWithin(world.x[a] - world.x[b], world.y[a] - world.y[b], reach) ? 1 : 0;
                }
            }
            assertEquals(touching, world.frame());
            IntStream.range(0, 40).forEach(frame -> world.frame());
            assertTrue(world.frame() < touching / 10);
        }
    }

    @Test
    void bothArtemisGridsFollowSpawnsMovesTagsDeletesAndRecycledIds() {
        World world = ArtemisWorld.create();
        var positions = world.getMapper(Position.class);
        var enemies = world.getMapper(Enemy.class);
        var random = new SplittableRandom(1);
        List<Integer> alive = new ArrayList<>();
        BitSet everUsed = new BitSet();
        int spawns = 0;
        for (int step = 0; step < 3000; step++) {
            int pick = random.nextInt(alive.size() + 1);
            if (pick == alive.size() || random.nextInt(4) == 0) {
                alive.add(ArtemisWorld.spawn(world, random.nextFloat(-30, 30), random.nextFloat(-30, 30)));
                everUsed.set(alive.getLast());
                spawns++;
            } else {
                int entity = alive.get(pick);
                switch (random.nextInt(3)) {
                    case 0 -> positions.get(entity).x = random.nextFloat(-30, 30);
                    case 1 -> enemies.set(entity, !enemies.has(entity));
                    default -> {
                        world.delete(entity);
                        alive.removeIf(id -> id == entity);
                    }
                }
            }
            if (step % 5 == 0) {
                world.process();
                IntPredicate isNear =
                        id -> alive.contains(id) && isWithin(positions.get(id).x, positions.get(id).y, 20);
                assertFinds(world.getSystem(ArtemisWorld.AllGrid.class), everUsed, isNear);
                assertFinds(world.getSystem(ArtemisWorld.EnemyGrid.class), everUsed, isNear.and(enemies::has));
            }
        }
        assertTrue(everUsed.cardinality() < spawns, "ids were recycled");
        world.dispose();
    }

    @Test
    void theArtemisGridsTakeAnyEntityId() {
        World world = ArtemisWorld.create();
        var all = world.getSystem(ArtemisWorld.AllGrid.class);
        var hostile = world.getSystem(ArtemisWorld.EnemyGrid.class);
        var ids = new BitSet();
        for (int round = 0; round < 3; round++) {
            // Entities without a position use up ids too.
            IntStream.range(0, 30_000).forEach(i -> world.create());
            int passing = ArtemisWorld.spawn(world, 0, 0);
            int enemy = ArtemisWorld.spawn(world, 1, 1);
            world.getMapper(Enemy.class).create(enemy);
            world.delete(passing);
            ids.set(enemy);
            world.process();
            assertFinds(all, ids, id -> true);
            assertFinds(hostile, ids, id -> true);
        }
        int last = ids.length() - 1;
        world.delete(last);
        world.process();
        assertFinds(all, ids, id -> id != last);
        world.dispose();
    }

    private static void assertFinds(ArtemisWorld.GridSystem system, BitSet ids, IntPredicate expected) {
        int[] hits = new int[ids.length()];
        assertArrayEquals(
                ids.stream().filter(expected).toArray(), sorted(hits, system.reader.queryRadius(0, 0, 20, hits)));
    }
}
