package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.Internals;
import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.ContactChecks;
import io.offgrid.support.CursorChecks;
import io.offgrid.support.Dice;
import io.offgrid.support.HalfTheTries;
import io.offgrid.support.Oracle.Thing;
import io.offgrid.support.QueryChecks;
import io.offgrid.support.RandomGame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AddLifecycleHook;

/** Random worlds against brute force. A failure prints the seed that replays it. */
@AddLifecycleHook(HalfTheTries.class)
public class OracleTest {
    @Property(tries = 400, seed = "1", shrinking = ShrinkingMode.OFF)
    public void queriesMatchBruteForce(@ForAll long seed) {
        try (var game = new RandomGame(seed)) {
            var queries = new QueryChecks(game);
            for (int step = 0; step < 150; step++) {
                game.write();
                queries.checkOne();
            }
            Invariants.check(game.grid);
        }
    }

    @Property(tries = 150, seed = "2", shrinking = ShrinkingMode.OFF)
    public void sweepsAndPairsMatchBruteForce(@ForAll long seed) {
        try (var game = new RandomGame(seed)) {
            var cursors = new CursorChecks(game);
            for (int round = 0; round < 2; round++) {
                play(game, 20);
                if (round == 0) {
                    game.grid.pack();
                }
                cursors.checkSweep();
                cursors.checkPairs();
            }
        }
    }

    /** Crowded points share their candidates, until a write leaves a hole among them. */
    @Property(tries = 100, seed = "21", shrinking = ShrinkingMode.OFF)
    public void pairsInCrowdsMatchBruteForce(@ForAll long seed) {
        try (var game = RandomGame.crowded(seed)) {
            var cursors = new CursorChecks(game);
            cursors.checkPairs();
            play(game, 5);
            cursors.checkPairs();
        }
    }

    /** These worlds are dense enough for blocks: when packed, then with holes, and then with entries on chains too. */
    @Property(tries = 80, seed = "22", shrinking = ShrinkingMode.OFF)
    void sweepsAndPairsInMixedCrowdsMatchBruteForce(@ForAll long seed) {
        try (var game = RandomGame.mixedCrowd(seed)) {
            var cursors = new CursorChecks(game);
            for (int round = 0; round < 3; round++) {
                for (int write = 0; write < 10; write++) {
                    if (round == 1) {
                        game.remove(game.anyId());
                    } else if (round == 2) {
                        game.unsort(game.anyId());
                    }
                }
                cursors.checkSweep(game.dice.cellSize * game.dice.pick(0, 0.25f, 0.5f, 1));
                for (int pass = 0; pass < 2; pass++) {
                    cursors.checkPairs(game.dice.cellSize * game.dice.pick(0, 0.25f, 0.5f, 1));
                }
            }
        }
    }

    @Property(tries = 200, seed = "3", shrinking = ShrinkingMode.OFF)
    public void aCopyAnswersLikeItsSourceAndGoesItsOwnWay(@ForAll long seed) {
        try (var game = new RandomGame(seed)) {
            play(game, 40);
            var saved = new AnyGrid(game.newGrid());
            saved.grid.copyFrom(game.grid);
            var before = answers(game.any, seed);

            play(game, 40);
            assertEquals(before, answers(saved, seed));
            game.grid.copyFrom(saved.grid);
            if (game.grid.capacity() > saved.grid.capacity()) {
                // The order depends on the capacity, so the snapshot has to grow as the grid did.
                saved.grid.ensureCapacity(game.grid.capacity());
                assertEquals(saved.grid.capacity(), game.grid.capacity());
                before = answers(saved, seed);
            }
            assertEquals(before, answers(game.any, seed));
            Invariants.check(game.grid);
        }
    }

    @Property(tries = 200, seed = "4", shrinking = ShrinkingMode.OFF)
    public void afterPackTheOrderDependsOnTheContentsAlone(@ForAll long seed) {
        try (var game = new RandomGame(seed)) {
            play(game, 60);
            var fresh = new AnyGrid(game.newGrid());
            for (int id = game.oracle.things.length - 1; id >= 0; id--) {
                Thing thing = game.oracle.things[id];
                if (thing != null) {
                    // A box that was moved by its center need not have that center in the middle of its corners.
                    insert(game.any, id, thing);
                    insert(fresh, id, thing);
                    fresh.grid.setLayers(id, game.oracle.layers[id]);
                }
            }
            game.grid.pack();
            fresh.grid.pack();
            assertEquals(answers(fresh, seed), answers(game.any, seed));
        }
    }

    @Property(tries = 60, seed = "5", shrinking = ShrinkingMode.OFF)
    public void contactsMatchBruteForce(@ForAll long seed) {
        try (var game = new RandomGame(seed)) {
            var contacts = new ContactChecks(game);
            for (int round = 0; round < 6; round++) {
                play(game, 5);
                contacts.check();
            }
        }
    }

    @Property(tries = 120, seed = "6", shrinking = ShrinkingMode.OFF)
    public void anObserverWhoStaysPutMatchesBruteForce(@ForAll long seed) {
        try (var game = new RandomGame(seed)) {
            var queries = new QueryChecks(game);
            float[] home = game.probe(0);
            float enter = game.dice.cellSize * game.dice.pick(1, 5, 50);
            for (int step = 0; step < 30; step++) {
                game.write();
                queries.checkInterest(game.dice.near(home, enter / 4), enter);
            }
        }
    }

    private static void insert(AnyGrid any, int id, Thing thing) {
        if (thing.radius > 0) {
            any.insertBall(id, thing.center, thing.radius);
        } else if (Arrays.equals(thing.halfSize, new float[thing.halfSize.length])) {
            any.insert(id, thing.center);
        } else {
            float[] max = thing.max.clone();
            for (int d = 0; d < max.length; d++) {
                max[d] = max[d] - thing.min[d] > Internals.store(any.grid).space.metric(d).period
                        ? thing.min[d]
                        : max[d];
            }
            any.insertBox(id, thing.min, max);
        }
    }

    private static void play(RandomGame game, int writes) {
        for (int step = 0; step < writes; step++) {
            game.write();
        }
    }

    /** Results in the order given. */
    private static List<List<Integer>> answers(AnyGrid any, long seed) {
        var dice = new Dice(seed);
        List<List<Integer>> answers = new ArrayList<>(any.pairs(dice.cellSize / 2));
        int[] out = new int[any.grid.capacity()];
        for (int query = 0; query < 20; query++) {
            answers.add(Arrays.stream(out, 0, any.radius(dice.position(), dice.distance(), out))
                    .boxed()
                    .toList());
        }
        return answers;
    }
}
