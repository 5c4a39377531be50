package io.offgrid.examples;

import static io.offgrid.examples.DocsTest.withRecipe;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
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
    void triggersOnABentPathFireOnceAndInOrder() throws Exception {
        withRecipe("Triggers that a fast mover cannot skip", folder, game -> {
            DocsTest.standOnFloor(game, 1);
            game.y[game.player] = 28;
            // The straight line of the first frame passes over trigger 5, and the mover waits inside trigger 3.
            game.grid.insertBox(5, 30, 0, 32, 4);
            game.grid.insertBox(4, 150, 0, 151, 50);
            game.grid.insertBox(3, 950, 0, 1250, 50);
            game.grid.insertBox(2, 2050, 0, 2050, 50);
            game.grid.insertBox(6, 500, 17, 600, 50);
            IntStream.rangeClosed(2, 6).forEach(id -> game.grid.setLayers(id, 2));
            game.play(120, frame -> game.runSpeed = frame >= 100 ? -6000 : frame < 10 || frame >= 85 ? 6000 : 0);
            assertEquals(List.of(5, 4, 3, 2, 2, 3), game.chasedInOrder);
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
