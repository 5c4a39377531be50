package io.offgrid.examples;

import static io.offgrid.examples.DocsTest.withRecipe;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs recipes as the manual prints them, and compares their answers with brute force. */
@Tag("once")
class RecipesTest {
    @TempDir
    Path folder;

    private static void assertChases(SampleScope game, IntPredicate isWanted) {
        int[] expected = IntStream.range(0, game.count).filter(isWanted).toArray();
        game.chased.clear();
        game.run();
        assertTrue(expected.length > 0);
        assertArrayEquals(expected, game.chased.stream().toArray());
    }

    @Test
    void aTeamKeepsSeeingWhatAnyEyeSaw() throws Exception {
        withRecipe("A view with several eyes", folder, game -> {
            var random = new SplittableRandom(2);
            var seen = new BitSet();
            game.play(40, frame -> {
                if (frame == 40) {
                    return;
                }
                for (int id = 0; id < game.count; id++) {
                    game.x[id] = Math.clamp(game.x[id] + random.nextFloat(-5, 5), 0, 800);
                }
                game.grid.rebuild(game.columns, game.count);
                for (int id = 0; id < game.count; id++) {
                    float x = game.x[id], y = game.y[id], range = seen.get(id) ? 100 : 80;
                    seen.set(
                            id,
                            IntStream.range(0, 3)
                                    .anyMatch(eye -> Math.hypot(x - game.x[eye], y - game.y[eye]) <= range));
                }
            });
            assertTrue(seen.cardinality() > 3);
            assertEquals(seen, game.chased);
        });
    }

    @Test
    void aTowerReachesEveryHeight() throws Exception {
        withRecipe("Range that ignores height", folder, game -> {
            for (game.player = 0; game.player < 10; game.player++) {
                float x = game.x[game.player];
                float z = game.z[game.player];
                assertChases(game, id -> Math.hypot(game.x[id] - x, game.z[id] - z) <= game.radius);
            }
        });
    }

    @Test
    void aBuildingThatAbutsIsNotInTheWay() throws Exception {
        withRecipe("Overlap in which edges do not count", folder, game -> assertChases(game, id -> id == 1));
    }

    @Test
    void eachEntityIsSeenFromItsOwnDistance() throws Exception {
        withRecipe("A view distance per entity", folder, game -> {
            IntPredicate isSeen =
                    id -> Math.hypot(game.x[id] - game.playerX, game.y[id] - game.playerY) <= game.viewDistance[id];
            assertChases(game, isSeen);
        });
    }

    @Test
    void eachBulletTakesOneEnemyWithIt() throws Exception {
        withRecipe("Despawning during a pass", folder, game -> {
            int[] before = game.layers.clone();
            game.run();
            int[] dead = IntStream.range(0, game.count)
                    .filter(id -> !game.grid.contains(id))
                    .map(id -> before[id])
                    .toArray();
            assertTrue(dead.length > 0);
            assertEquals(
                    dead.length / 2 * (SampleScope.BULLETS + SampleScope.ENEMIES),
                    IntStream.of(dead).sum());
            game.pairs.start(game.radius);
            assertEquals(0, game.pairs.next(game.first, game.second));
        });
    }
}
