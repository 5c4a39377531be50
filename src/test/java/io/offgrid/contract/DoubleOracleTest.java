package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.ContactSet;
import io.offgrid.DoubleGrid2D;
import io.offgrid.TaskRunner;
import io.offgrid.WorkerPool;
import io.offgrid.support.DoubleGame;
import io.offgrid.support.DoubleGame.World;
import io.offgrid.support.Scale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Grids in double give the answers of a plain loop in double, however far from the origin. */
class DoubleOracleTest {
    @ParameterizedTest
    @EnumSource
    void randomGames(World world) {
        for (int number = 0; number < Scale.size(8, 400); number++) {
            boolean isLarge = number % 8 == 7;
            play(world, number, isLarge ? 200 : 40, isLarge ? 6 : 20, null);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FAR_EAST", "SPREAD", "TRILLION"})
    void largeGamesWithWorkers(World world) {
        try (var workers = new WorkerPool(2)) {
            for (int number = 0; number < Scale.size(1, 20); number++) {
                play(world, number, 12_000, 6, workers);
            }
        }
    }

    private static void play(World world, int number, int capacity, int rounds, TaskRunner workers) {
        long seed = Scale.SEED * 100_000 + world.name().hashCode() + number;
        try (var game = new DoubleGame(world, seed, capacity, workers)) {
            try {
                game.play(rounds);
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("seed " + seed + ": " + game, failure);
            }
        }
    }

    @Test
    void aConvexRegionCrossesTheSeamOfAShortAxisFarAway() {
        try (var grid = DoubleGrid2D.builder(Axis.wrapped(1e12, 1e12 + 4), Axis.unbounded())
                .cellSize(1.0)
                .capacity(1)
                .build()) {
            grid.insert(0, 1e12 + 0.5, 0);
            double[] planes = {1, 0, -(1e12 + 3), -1, 0, 1e12 + 5};
            assertEquals(1, grid.newReader().queryConvex(planes, 2, new int[1]));
        }
    }

    private static DoubleGrid2D endless() {
        return DoubleGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                .cellSize(1.0)
                .capacity(100)
                .build();
    }

    @Test
    void pointsThatRoundToOneFloatStayApart() {
        try (var grid = endless()) {
            grid.insert(0, 29_999_990.25, 0);
            grid.insert(1, 29_999_990.75, 0);
            int[] out = {-1, -1};
            assertEquals(1, grid.newReader().queryRadius(29_999_990.25, 0, 0.25, out));
            assertEquals(0, out[0]);
        }
    }

    @Test
    void contactsFollowAChangeTooSmallForAFloat() {
        try (var grid = endless()) {
            double[] xs = new double[100];
            for (int id = 0; id < xs.length; id++) {
                xs[id] = id == 1 ? 3e7 + 1 : 3e7 + 10.0 * id;
            }
            Columns columns = Columns.points(xs, new double[xs.length]);
            grid.rebuild(columns, xs.length);
            var contacts = new ContactSet(10);
            var pairs = grid.newPairCursor();
            pairs.updateContacts(contacts, 1.0);
            for (int frame = 0; frame < 8; frame++) {
                boolean touches = frame % 2 == 1;
                xs[1] = touches ? 3e7 + 1 : Math.nextUp(3e7 + 1);
                if (frame < 4) {
                    grid.move(1, xs[1], 0);
                } else {
                    grid.update(columns, xs.length);
                }
                pairs.updateContacts(contacts, 1.0);
                assertEquals(touches ? 1 : 0, contacts.beganCount());
                assertEquals(touches ? 0 : 1, contacts.endedCount());
            }
        }
    }
}
