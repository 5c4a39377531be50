package io.offgrid.support;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.ContactSet;
import io.offgrid.NeighborSweep;
import io.offgrid.PairCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Sweeps, pairs and contacts of a grid in double, compared with the oracle. */
final class DoubleCursorChecks {
    private final DoubleGame game;
    private final DoubleOracle oracle;
    private final NeighborSweep sweep;
    private final PairCursor pairs;
    private final PairCursor contactPairs;
    private final ContactSet contacts;

    /** It stays the same, so that updates follow the changes. */
    private final double contactDistance;

    DoubleCursorChecks(DoubleGame game) {
        this.game = game;
        oracle = game.oracle;
        sweep = game.grid.newNeighborSweep();
        pairs = game.grid.newPairCursor();
        contactPairs = game.grid.newPairCursor();
        contacts = new ContactSet(oracle.things.length * oracle.things.length / 2 + 1);
        contactDistance = game.pick(0, game.anyLength());
    }

    void checkOne() {
        int one = game.anyId();
        int other = game.anyId();
        double distance = oracle.things[one] == null || oracle.things[other] == null || game.oneIn(2)
                ? game.distanceOr(game.anyLength())
                : Math.abs(game.nudged(oracle.distance(oracle.things[one], other)));
        if (game.oneIn(2)) {
            checkSweep(distance, game.anyMask(), game.anyMask(), (int) game.pick(1, 3));
        } else {
            checkPairs(distance, game.anyMask(), game.anyMask(), (int) game.pick(1, 3));
        }
        contactPairs.updateContacts(contacts, contactDistance);
        assertArrayEquals(
                expectedPairs(contactDistance, -1, -1),
                IntStream.range(0, contacts.size())
                        .map(i -> key(contacts.first(i), contacts.second(i)))
                        .sorted()
                        .toArray(),
                "contacts");
    }

    private boolean isOn(int id, int mask) {
        return (oracle.layers[id] & mask) != 0;
    }

    private void checkSweep(double radius, int subjectMask, int neighborMask, int shares) {
        sweep.setLayerMasks(subjectMask, neighborMask);
        var subjects = IntStream.builder();
        int[] out = new int[oracle.things.length];
        float[][] offsets = new float[game.lines.length][out.length];
        for (int share = 0; share < shares; share++) {
            sweep.setPartition(share, shares);
            for (sweep.start(radius); sweep.next(); ) {
                int id = sweep.id();
                subjects.add(id);
                int[] expected = oracle.ids(other ->
                        other != id && isOn(other, neighborMask) && oracle.within(oracle.things[id], radius, other));
                int[] found = Arrays.copyOf(out, sweep.neighbors(out));
                assertArrayEquals(expected, Arrays.stream(found).sorted().toArray(), "sweep");
                assertArrayEquals(found, Arrays.copyOf(out, sweep.neighbors(out, offsets)), "sweep with offsets");
                for (int i = 0; i < found.length; i++) {
                    assertOffset(id, found[i], offsets, i);
                }
                int[] tight = new int[(int) game.pick(found.length, found.length / 2.0)];
                assertEquals(tight.length, sweep.neighbors(tight));
                assertArrayEquals(Arrays.copyOf(found, tight.length), tight, "prefix of a sweep");
                assertEquals(tight.length < found.length, sweep.overflowed(), "overflow of a sweep");
                int[] lists = new int[5 + tight.length];
                assertArrayEquals(tight, Arrays.copyOfRange(lists, 5, 5 + sweep.appendNeighbors(lists, 5)), "appended");
                float[] distances = new float[Math.min(out.length, (int) game.pick(1, 4, 20))];
                int count = sweep.nearest(out, distances, distances.length);
                DoubleQueryChecks.assertNearest(
                        oracle, oracle.things[id], expected, Arrays.copyOf(out, count), distances);
            }
        }
        assertArrayEquals(
                oracle.ids(id -> isOn(id, subjectMask)),
                subjects.build().sorted().toArray(),
                "subjects");
    }

    private void assertOffset(int from, int to, float[][] offsets, int index) {
        for (int d = 0; d < offsets.length; d++) {
            double delta = game.lines[d].delta(oracle.things[from].center[d], oracle.things[to].center[d]);
            assertEquals((float) delta, offsets[d][index], 0, "offset");
        }
    }

    private int key(int a, int b) {
        return Math.min(a, b) * oracle.things.length + Math.max(a, b);
    }

    private int[] expectedPairs(double distance, int firstMask, int secondMask) {
        return Arrays.stream(oracle.ids(id -> true))
                .flatMap(a -> Arrays.stream(oracle.ids(b -> a < b
                                && ((isOn(a, firstMask) && isOn(b, secondMask))
                                        || (isOn(b, firstMask) && isOn(a, secondMask)))
                                && oracle.within(oracle.things[a], distance, b)))
                        .map(b -> key(a, b)))
                .toArray();
    }

    private void checkPairs(double distance, int firstMask, int secondMask, int shares) {
        pairs.setLayerMasks(firstMask, secondMask);
        List<Integer> whole = pairsOf(distance, 1, firstMask, secondMask);
        assertArrayEquals(
                expectedPairs(distance, firstMask, secondMask),
                whole.stream().mapToInt(Integer::intValue).sorted().toArray(),
                "pairs");
        assertEquals(whole, pairsOf(distance, shares, firstMask, secondMask), "the order of shares and batches");
    }

    private List<Integer> pairsOf(double distance, int shares, int firstMask, int secondMask) {
        List<Integer> keys = new ArrayList<>();
        int room = (int) game.pick(1, 7, 60, 1000);
        int[] first = new int[room];
        int[] second = new int[room];
        float[][] offsets = new float[game.lines.length][room];
        for (int share = 0; share < shares; share++) {
            pairs.setPartition(share, shares);
            pairs.start(distance);
            for (int count = room; count == room; ) {
                boolean hasOffsets = game.oneIn(2);
                count = hasOffsets ? pairs.next(first, second, offsets) : pairs.next(first, second);
                for (int i = 0; i < count; i++) {
                    keys.add(key(first[i], second[i]));
                    assertTrue(isOn(first[i], firstMask) && isOn(second[i], secondMask), "the sides of a pair");
                    if (hasOffsets) {
                        assertOffset(first[i], second[i], offsets, i);
                    }
                }
            }
        }
        return keys;
    }
}
