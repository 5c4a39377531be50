package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Columns;
import io.offgrid.ContactSet;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Dice;
import io.offgrid.support.Scene;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * In seeded games where most entries rest, each contact set must equal a twin that always takes a whole pass. The twin
 * is updated from a grid that has just been overwritten by a copy, which leaves it no log to follow.
 */
class ContactsFollowChangeTest {
    private static final int COUNT = 160;
    private static final int FRAMES = 80;

    private int updates;
    private int shortUpdates;
    private int overflows;

    @Test
    void eventsAndListingsAreThoseOfAWholePass() {
        for (int seed = 0; seed < 24; seed++) {
            try (var arena = Arena.ofConfined()) {
                new Game(seed, arena).play();
            }
        }
        assertTrue(shortUpdates > updates / 4, shortUpdates + " of " + updates + " updates took the short path");
        assertTrue(overflows > updates / 50, overflows + " of " + updates + " updates overflowed");
    }

    /** Everything that a set tells, with -1 between its lists. */
    private static int[] contents(ContactSet set) {
        var all = IntStream.builder().add(set.overflowed() ? 1 : 0);
        for (int i = 0; i < set.size(); i++) {
            all.add(set.first(i)).add(set.second(i));
        }
        all.add(-1);
        for (int i = 0; i < set.beganCount(); i++) {
            all.add(set.beganFirst(i)).add(set.beganSecond(i));
        }
        all.add(-1);
        for (int i = 0; i < set.endedCount(); i++) {
            all.add(set.endedFirst(i)).add(set.endedSecond(i));
        }
        return all.build().toArray();
    }

    /** A set and its twin, a saved copy of each, and the settings of their updates. */
    private static final class Follower {
        final ContactSet set;
        final ContactSet twin;
        final ContactSet savedSet;
        final ContactSet savedTwin;
        float distance;
        int firstMask = -1;
        int secondMask = -1;

        Follower(int capacity) {
            set = new ContactSet(capacity);
            twin = new ContactSet(capacity);
            savedSet = new ContactSet(capacity);
            savedTwin = new ContactSet(capacity);
        }

        double stepsToUpdate(ContactSet which, PairCursor pairs) {
            pairs.setLayerMasks(firstMask, secondMask);
            return Scene.steps(() -> pairs.updateContacts(which, distance));
        }
    }

    private final class Game {
        private final int seed;
        private final Dice dice;
        private final boolean hasBodies;
        private final AnyGrid live;
        private final AnyGrid saved;
        private final SpatialGrid mirror;
        private final PairCursor livePairs;
        private final PairCursor savedPairs;
        private final PairCursor mirrorPairs;

        // The game's own pool, by id. Its bodies are all balls or all boxes, until single writes replace some.
        private final boolean poolHasBoxes;
        private final float[][] positions = new float[COUNT][];
        private final float[] radii = new float[COUNT];
        private final float[][] corners = new float[COUNT][];
        private final int[] layers = new int[COUNT];

        Game(int seed, Arena arena) {
            this.seed = seed;
            dice = new Dice(seed);
            hasBodies = seed % 3 > 0;
            poolHasBoxes = seed % 3 == 2;
            var builder = AnyGrid.builder(dice.axes).capacity(COUNT).cellSize(dice.cellSize);
            if (hasBodies) {
                builder.bodies();
            }
            if (seed % 2 == 0) {
                builder.separate(4).separate(2);
            }
            live = new AnyGrid(builder.build(arena));
            saved = new AnyGrid(builder.build(arena));
            mirror = builder.build(arena);
            livePairs = live.grid.newPairCursor();
            savedPairs = saved.grid.newPairCursor();
            mirrorPairs = mirror.newPairCursor();
            for (int id = 0; id < COUNT; id++) {
                reshape(id);
                layers[id] = anyLayers();
            }
            live.grid.rebuild(columns(IntStream.range(0, COUNT).toArray()).withLayers(layers), COUNT);
            saved.grid.copyFrom(live.grid);
        }

        void play() {
            var probe = new ContactSet(COUNT * COUNT / 2);
            livePairs.updateContacts(probe, 0);
            // The last set hovers around its capacity.
            Follower[] followers = {
                new Follower(COUNT * COUNT / 2), new Follower(COUNT * COUNT / 2), new Follower(probe.size() + 1)
            };
            for (int frame = 0; frame < FRAMES; frame++) {
                for (int writes = dice.oneIn(25) ? COUNT / 3 : dice.pickInt(0, 1, 2, 4); writes > 0; writes--) {
                    write();
                }
                for (int i = 0; i < followers.length; i++) {
                    if (i != 1 || dice.oneIn(4)) {
                        disturb(followers[i], i < 2);
                        check(followers[i], frame);
                    }
                }
                if (dice.oneIn(10)) {
                    rearrange();
                }
            }
        }

        private int anyLayers() {
            return dice.pickInt(1, 1, 1, 1, 2, 3, 3, 4, 7, 0);
        }

        private int anyId() {
            return dice.random.nextInt(COUNT);
        }

        private void reshape(int id) {
            float[] neighbor = positions[anyId()];
            positions[id] =
                    neighbor != null && dice.oneIn(2) ? dice.near(neighbor, dice.cellSize / 4) : dice.position();
            radii[id] = dice.bodyRadius() / 8;
            corners[id] = dice.oppositeCorner(positions[id]);
        }

        private void write() {
            int id = anyId();
            switch (dice.random.nextInt(9)) {
                case 0 -> live.grid.remove(id);
                case 1 -> {
                    live.grid.remove(id);
                    insert(id);
                }
                case 2 -> {
                    reshape(id);
                    insert(id);
                }
                case 3 -> {
                    if (live.grid.contains(id)) {
                        live.grid.setLayers(id, anyLayers());
                    }
                }
                case 4 -> {
                    if (live.grid.contains(id) && Math.abs(positions[id][0]) < 1e17f) {
                        live.move(id, dice.near(live.position(id), dice.cellSize));
                    }
                }
                default -> updateInBulk(id);
            }
        }

        private void insert(int id) {
            switch (hasBodies ? dice.random.nextInt(3) : 0) {
                case 0 -> live.insert(id, positions[id]);
                case 1 -> live.insertBall(id, positions[id], radii[id]);
                default -> live.insertBox(id, positions[id], corners[id]);
            }
        }

        /** Changes one thing in the pool, and writes the first rows or some listed ones, with or without layers. */
        private void updateInBulk(int id) {
            switch (dice.random.nextInt(4)) {
                case 0 -> reshape(id);
                case 1 -> layers[id] = anyLayers();
                case 2 -> radii[id] = dice.bodyRadius();
                default -> corners[id] = dice.oppositeCorner(positions[id]);
            }
            boolean isListed = dice.oneIn(2);
            int[] ids = isListed
                    ? IntStream.of(id, anyId(), anyId(), anyId()).distinct().toArray()
                    : IntStream.range(0, dice.pickInt(COUNT, id + 1)).toArray();
            Columns rows = isListed ? columns(ids).withIds(ids) : columns(ids);
            int[] rowLayers = Arrays.stream(ids).map(each -> layers[each]).toArray();
            live.grid.update(dice.oneIn(4) ? rows : rows.withLayers(rowLayers), ids.length);
        }

        private Columns columns(int[] ids) {
            int axes = live.dimensions;
            float[][] values = new float[poolHasBoxes ? 2 * axes : hasBodies ? axes + 1 : axes][ids.length];
            for (int row = 0; row < ids.length; row++) {
                int id = ids[row];
                for (int column = 0; column < values.length; column++) {
                    values[column][row] = column < axes
                            ? positions[id][column]
                            : poolHasBoxes ? corners[id][column - axes] : radii[id];
                }
            }
            if (!hasBodies) {
                return Columns.points(values);
            }
            return poolHasBoxes ? Columns.boxes(values) : axes == 2 ? Columns.circles(values) : Columns.spheres(values);
        }

        private void rearrange() {
            switch (dice.random.nextInt(8)) {
                case 0 -> live.grid.copyFrom(saved.grid);
                case 1 -> live.grid.copyEntriesFrom(saved.grid);
                case 2 -> live.grid.rebuild(columns(IntStream.range(0, COUNT).toArray()), COUNT - 2);
                case 3, 4 -> saved.grid.copyFrom(live.grid);
                default -> live.grid.pack();
            }
        }

        private void disturb(Follower follower, boolean changesSettings) {
            switch (dice.random.nextInt(changesSettings ? 0 : 3, 50)) {
                case 0 -> follower.distance = dice.cellSize * dice.pick(0, 0.1f, 0.5f);
                case 1 -> follower.firstMask = dice.pickInt(-1, 1, 2, 6);
                case 2 -> follower.secondMask = dice.pickInt(-1, 1, 3, 4);
                case 3 -> {
                    follower.set.clear();
                    follower.twin.clear();
                }
                case 4, 5, 6, 7 -> {
                    follower.savedSet.copyFrom(follower.set);
                    follower.savedTwin.copyFrom(follower.twin);
                }
                case 8, 9 -> {
                    follower.set.copyFrom(follower.savedSet);
                    follower.twin.copyFrom(follower.savedTwin);
                }
                default -> {}
            }
        }

        private void check(Follower follower, int frame) {
            boolean readsCopy = dice.oneIn(30);
            PairCursor pairs = readsCopy ? savedPairs : livePairs;
            mirror.copyFrom(readsCopy ? saved.grid : live.grid);
            double steps = follower.stepsToUpdate(follower.set, pairs);
            double wholeSteps = follower.stepsToUpdate(follower.twin, mirrorPairs);
            assertArrayEquals(contents(follower.twin), contents(follower.set), "seed " + seed + ", frame " + frame);
            assertEquals(0, pairs.next(new int[1], new int[1]));
            updates++;
            shortUpdates += steps > 0 && steps < wholeSteps / 2 ? 1 : 0;
            overflows += follower.set.overflowed() ? 1 : 0;
        }
    }
}
