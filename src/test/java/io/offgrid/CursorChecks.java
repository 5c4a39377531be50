package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Whole sweeps and pair lists compared with the oracle, and their partitions with the whole. */
final class CursorChecks {
    private final RandomGame game;
    private final Dice dice;
    private final Oracle oracle;
    private final NeighborSweep sweep;
    private final PairCursor pairs;

    CursorChecks(RandomGame game) {
        this.game = game;
        dice = game.dice;
        oracle = game.oracle;
        sweep = game.grid.newNeighborSweep();
        pairs = game.grid.newPairCursor();
    }

    private boolean isOn(int id, int mask) {
        return (oracle.layers[id] & mask) != 0;
    }

    private int[] neighborsOf(int id, float radius, int mask) {
        return oracle.ids(other -> other != id && isOn(other, mask) && oracle.within(oracle.things[id], radius, other));
    }

    void checkSweep() {
        float radius = dice.distance();
        int subjectMask = game.anyMask();
        int neighborMask = game.anyMask();
        sweep.setLayerMasks(subjectMask, neighborMask);
        List<List<Integer>> whole = sweepShare(radius, 0, 1);
        for (List<Integer> row : whole) {
            int[] neighbors =
                    row.stream().skip(1).mapToInt(Integer::intValue).sorted().toArray();
            assertArrayEquals(neighborsOf(row.getFirst(), radius, neighborMask), neighbors, "sweep");
        }

        int[] cellOrder = new int[game.grid.size()];
        assertEquals(cellOrder.length, game.any.reader.idsInCellOrder(cellOrder));
        assertArrayEquals(oracle.ids(id -> true), AnyGrid.sorted(cellOrder, cellOrder.length));
        checkCellOrder(cellOrder);
        assertArrayEquals(
                oracle.ids(id -> isOn(id, subjectMask)),
                whole.stream().mapToInt(List::getFirst).sorted().toArray());

        int count = dice.pickInt(2, 3, 8);
        List<List<Integer>> joined = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            List<List<Integer>> share = sweepShare(radius, index, count);
            assertTrue(share.size() <= cellOrder.length / count + 1, "shares are balanced");
            joined.addAll(share);
        }
        assertEquals(whole, joined);
    }

    /** The buckets ascend, and a shorter array gets the first of them. */
    private void checkCellOrder(int[] ids) {
        int[] buckets = bucketsOf(ids);
        assertArrayEquals(AnyGrid.sorted(buckets, ids.length), buckets);
        int[] first = new int[dice.random.nextInt(ids.length + 1)];
        assertEquals(first.length, game.any.reader.idsInCellOrder(first));
        assertEquals(first.length, Arrays.stream(first).distinct().count());
        assertArrayEquals(Arrays.copyOf(buckets, first.length), bucketsOf(first));
    }

    private int[] bucketsOf(int[] ids) {
        return Arrays.stream(ids)
                .mapToObj(id -> AnyGrid.at(game.any.position(id)))
                .mapToInt(at -> game.grid.store.points.cellMap.bucketAt(at[0], at[1], at[2]))
                .toArray();
    }

    /** Each row is a subject and then its neighbors. */
    private List<List<Integer>> sweepShare(float radius, int index, int count) {
        List<List<Integer>> rows = new ArrayList<>();
        int[] roomy = new int[game.grid.capacity() + 20];
        sweep.setPartition(index, count);
        sweep.start(radius);
        while (sweep.next()) {
            int found = sweep.neighbors(roomy);
            assertFalse(sweep.overflowed());
            List<Integer> row = new ArrayList<>(List.of(sweep.id()));
            Arrays.stream(roomy, 0, found).forEach(row::add);
            rows.add(row);

            checkOffsets(Arrays.copyOf(roomy, found));

            long overflows = sweep.overflowCount();
            int[] tight = new int[Math.max(0, found - dice.pickInt(0, 1, found))];
            assertEquals(tight.length, sweep.neighbors(tight));
            assertArrayEquals(Arrays.copyOf(roomy, tight.length), tight);
            assertEquals(tight.length < found, sweep.overflowed());
            assertEquals(overflows + (tight.length < found ? 1 : 0), sweep.overflowCount());
        }
        assertFalse(sweep.next());
        return rows;
    }

    /** With room to spare, just enough, or too little in one array. */
    private void checkOffsets(int[] neighbors) {
        int room = dice.pickInt(neighbors.length + 3000, neighbors.length, neighbors.length / 2);
        int[] ids = new int[neighbors.length + 3000];
        float[][] offsets = offsetsWithRoom(room);
        int found = sweep.neighbors(ids, offsets);
        assertArrayEquals(Arrays.copyOf(neighbors, Math.min(room, neighbors.length)), Arrays.copyOf(ids, found));
        assertEquals(room < neighbors.length, sweep.overflowed());
        for (int i = 0; i < found; i++) {
            assertOffset(sweep.id(), ids[i], offsets, i);
        }
    }

    private float[][] offsetsWithRoom(int room) {
        float[][] offsets = new float[dice.axes.length][room + 20];
        offsets[dice.random.nextInt(offsets.length)] = new float[room];
        return offsets;
    }

    private void assertOffset(int from, int to, float[][] offsets, int index) {
        for (int d = 0; d < offsets.length; d++) {
            float delta =
                    dice.axes[d].delta(game.any.position(from)[d], game.any.position(to)[d]);
            assertEquals(delta, offsets[d][index], "bit for bit");
        }
    }

    void checkPairs() {
        float distance = dice.distance();
        int firstMask = game.anyMask();
        int secondMask = game.anyMask();
        pairs.setLayerMasks(firstMask, secondMask);
        List<List<Integer>> whole = pairShare(distance, 0, 1);
        assertTrue(whole.stream().allMatch(pair -> isOn(pair.get(0), firstMask) && isOn(pair.get(1), secondMask)));
        long[] expected = Arrays.stream(oracle.ids(id -> isOn(id, firstMask)))
                .boxed()
                .flatMapToLong(id ->
                        Arrays.stream(neighborsOf(id, distance, secondMask)).mapToLong(other -> key(id, other)))
                .sorted()
                .distinct()
                .toArray();
        assertArrayEquals(
                expected,
                whole.stream()
                        .mapToLong(pair -> key(pair.get(0), pair.get(1)))
                        .sorted()
                        .toArray(),
                "pairs");

        int count = dice.pickInt(2, 3, 8);
        List<List<Integer>> joined = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            joined.addAll(pairShare(distance, index, count));
        }
        assertEquals(whole, joined);
    }

    private static long key(int a, int b) {
        return Math.min(a, b) * 1_000_000L + Math.max(a, b);
    }

    private List<List<Integer>> pairShare(float distance, int index, int count) {
        pairs.setPartition(index, count);
        pairs.start(distance);
        int room = dice.pickInt(1, 7, 60, 1000);
        return dice.oneIn(2) ? AnyGrid.drain(pairs, room) : drainWithOffsets(room);
    }

    private List<List<Integer>> drainWithOffsets(int room) {
        List<List<Integer>> all = new ArrayList<>();
        int[] first = new int[room + 30];
        int[] second = new int[room + 40];
        float[][] offsets = offsetsWithRoom(room);
        for (int count = room; count == room; ) {
            count = pairs.next(first, second, offsets);
            for (int i = 0; i < count; i++) {
                all.add(List.of(first[i], second[i]));
                assertOffset(first[i], second[i], offsets, i);
            }
        }
        assertEquals(0, pairs.next(first, second, offsets), "only the last batch is short");
        return all;
    }
}
