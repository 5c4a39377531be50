package io.offgrid.examples;

import static io.offgrid.examples.Platformer.HALF_HEIGHT;
import static io.offgrid.examples.Platformer.HALF_WIDTH;
import static io.offgrid.examples.Platformer.LEVEL;
import static io.offgrid.examples.Platformer.TILE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("any-kernel")
class PlatformerTest {
    private static final float ROUNDING = 1e-4f;

    @Test
    void theHeroCrossesStairsAndHillAtFullSpeedWithoutLeavingTheGround() {
        try (var game = new Platformer()) {
            for (int frame = 0; frame < 60; frame++) {
                game.frame(0, false, false);
            }
            assertEquals(TILE + HALF_HEIGHT, game.y, ROUNDING);
            float highest = 0;
            while (game.x < 24 * TILE) {
                float expected = game.x + Platformer.RUN_SPEED * Platformer.SECONDS_PER_FRAME;
                game.frame(1, false, false);
                assertEquals(expected, game.x, ROUNDING);
                assertTrue(game.ground >= 0, "at " + game.x);
                highest = Math.max(highest, game.y);
            }
            assertEquals(3 * TILE + HALF_HEIGHT, highest, ROUNDING);
            assertEquals(3, game.coins);
        }
    }

    @Test
    void thePlayCrossesTheLevelAndTakesEveryCoin() {
        try (var game = new Platformer()) {
            for (int frame = 0; frame < 1200; frame++) {
                game.playFrame();
            }
            assertEquals(41 * TILE - HALF_WIDTH, game.x, ROUNDING);
            assertEquals(5, game.coins);
            assertEquals(0, game.deaths);
        }
    }

    @Test
    void theHeroStaysOnTheLiftUpAndDown() {
        try (var game = new Platformer()) {
            game.x = 26 * TILE;
            game.y = TILE + HALF_HEIGHT;
            for (int frame = 0; frame < 500; frame++) {
                game.frame(0, false, false);
                assertTrue(game.ground == Platformer.LIFT || game.liftTop < TILE + ROUNDING, "frame " + frame);
                assertEquals(game.liftTop + HALF_HEIGHT, game.y, ROUNDING);
            }
        }
    }

    @Test
    void theLedgeHoldsTheHeroUntilOneFrameOfDrop() {
        try (var game = new Platformer()) {
            game.x = 32 * TILE;
            game.y = 5 * TILE;
            for (int frame = 0; frame < 120; frame++) {
                game.frame(0, false, frame == 60);
                if (frame == 59) {
                    assertEquals(4 * TILE + HALF_HEIGHT, game.y, ROUNDING);
                }
            }
            assertEquals(TILE + HALF_HEIGHT, game.y, ROUNDING);
        }
    }

    @Test
    void theHeroStandsStillOnTheHill() {
        try (var game = new Platformer()) {
            game.x = 17 * TILE;
            for (int frame = 0; frame < 300; frame++) {
                game.frame(0, false, false);
                assertEquals(17 * TILE, game.x, ROUNDING, "frame " + frame);
            }
            assertTrue(game.ground >= 0);
        }
    }

    @Test
    void theCrusherSqueezesTheHeroInPlace() {
        try (var game = new Platformer()) {
            for (int frame = 0; frame < 90; frame++) {
                game.frame(0, false, false);
            }
            game.x = 36 * TILE;
            for (int frame = 0; frame < 90 && game.deaths == 0; frame++) {
                assertEquals(36 * TILE, game.x);
                assertEquals(TILE + HALF_HEIGHT, game.y, ROUNDING);
                game.frame(0, false, false);
            }
            assertEquals(1, game.deaths);
            assertEquals(Platformer.START_X, game.x);
        }
    }

    @Test
    void noInputPutsTheHeroInATile() {
        var random = new SplittableRandom(1);
        try (var game = new Platformer()) {
            for (int frame = 0, run = 0; frame < 20_000; frame++) {
                run = random.nextInt(30) == 0 ? random.nextInt(-1, 2) : run;
                game.frame(run, random.nextInt(20) == 0, random.nextInt(50) == 0);
                for (int corner = 0; corner < 4; corner++) {
                    float x = game.x + (corner % 2 == 0 ? 1 : -1) * (HALF_WIDTH - ROUNDING);
                    float y = game.y + (corner < 2 ? 1 : -1) * (HALF_HEIGHT - ROUNDING);
                    int row = LEVEL.length - 1 - (int) (y / TILE);
                    assertFalse(row >= 0 && LEVEL[row].charAt((int) (x / TILE)) == '#', "frame " + frame);
                }
            }
        }
    }
}
