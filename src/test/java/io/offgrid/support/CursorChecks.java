package io.offgrid.support;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Internals;
import io.offgrid.NeighborSweep;
import io.offgrid.PairCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Whole sweeps and pair lists compared with the oracle, and their partitions with the whole. */
public final class CursorChecks {
    private final RandomGame game;
    private final Dice dice;
    private final Oracle oracle;
    private final NeighborSweep sweep;
    private final PairCursor pairs;

    /** The positions that the current check has read from the grid. */
    private float[][] positions;

    public CursorChecks(RandomGame game) {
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

    public void checkSweep() {
        checkSweep(dice.distance());
    }

    public void checkSweep(float radius) {
        positions = new float[game.grid.capacity()][];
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
            assertTrue(Math.abs(share.size() - (double) whole.size() / count) < 1, "shares are balanced");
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
                .mapToInt(at -> Internals.store(game.grid).points.cellMap.bucketAt(at[0], at[1], at[2]))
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

            if (dice.oneIn(2)) {
                checkAppended(Arrays.copyOf(roomy, found));
            } else {
                checkNearest(Arrays.copyOf(roomy, found));
            }
        }
        assertFalse(sweep.next());
        return rows;
    }

    /** The list is the same from any index on, as far as it fits, and what lies before it is kept. */
    private void checkAppended(int[] neighbors) {
        int at = dice.pickInt(0, 1, 13, 100);
        int room = dice.pickInt(neighbors.length + 500, neighbors.length, Math.max(0, neighbors.length - 1), 0);
        int fitting = Math.min(room, neighbors.length);
        int[] lists = new int[at + room];
        Arrays.setAll(lists, index -> ~index);
        int[] expected = Arrays.copyOf(lists, at + fitting);
        System.arraycopy(neighbors, 0, expected, at, fitting);
        long overflows = sweep.overflowCount();

        assertEquals(fitting, sweep.appendNeighbors(lists, at));
        assertArrayEquals(expected, Arrays.copyOf(lists, at + fitting), "appended");
        assertEquals(fitting < neighbors.length, sweep.overflowed());
        assertEquals(overflows + (fitting < neighbors.length ? 1 : 0), sweep.overflowCount());
    }

    /** The nearest are the first neighbors by distance and then id, and the rest are no overflow. */
    private void checkNearest(int[] neighbors) {
        int k = dice.oneIn(2) ? dice.random.nextInt(20) : dice.random.nextInt(neighbors.length + 2);
        var expected = Arrays.stream(neighbors)
                .mapToObj(id -> Map.entry(id, oracle.distance(oracle.things[sweep.id()], id)))
                .sorted(Map.Entry.<Integer, Float>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .limit(k)
                .toList();
        int[] ids = new int[k + dice.pickInt(0, 5)];
        float[] distances = new float[k + dice.pickInt(0, 5)];
        long overflows = sweep.overflowCount();

        assertEquals(expected.size(), sweep.nearest(ids, distances, k));
        for (int i = 0; i < expected.size(); i++) {
            assertEquals(expected.get(i), Map.entry(ids[i], distances[i]), "nearest");
        }
        assertFalse(sweep.overflowed());
        assertEquals(overflows, sweep.overflowCount());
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
        float[] start = position(from);
        float[] end = position(to);
        for (int d = 0; d < offsets.length; d++) {
            assertEquals(dice.axes[d].delta(start[d], end[d]), offsets[d][index], "bit for bit");
        }
    }

    private float[] position(int id) {
        if (positions[id] == null) {
            positions[id] = game.any.position(id);
        }
        return positions[id];
    }

    public void checkPairs() {
        checkPairs(dice.distance());
    }

    public void checkPairs(float distance) {
        positions = new float[game.grid.capacity()][];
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
            List<List<Integer>> share = pairShare(distance, index, count);
            assertTrue(
                    areFoundFrom(entriesOfShare(firstMask, index, count), share)
                            || areFoundFrom(entriesOfShare(secondMask, index, count), share),
                    "each pair is found from an entry of its share");
            joined.addAll(share);
        }
        assertEquals(whole, joined);
    }

    private static boolean areFoundFrom(BitSet entries, List<List<Integer>> pairs) {
        return pairs.stream().allMatch(pair -> entries.get(pair.get(0)) || entries.get(pair.get(1)));
    }

    /** Both cursors divide the entries on a mask in the same way, and a sweep tells which ones it got. */
    private BitSet entriesOfShare(int mask, int index, int count) {
        var entries = new BitSet();
        sweep.setLayerMasks(mask, -1);
        sweep.setPartition(index, count);
        for (sweep.start(0); sweep.next(); ) {
            entries.set(sweep.id());
        }
        return entries;
    }

    private static long key(int a, int b) {
        return Math.min(a, b) * 1_000_000L + Math.max(a, b);
    }

    private List<List<Integer>> pairShare(float distance, int index, int count) {
        pairs.setPartition(index, count);
        pairs.start(distance);
        int room = dice.pickInt(1, 7, 60, 1000);
        return dice.oneIn(3) ? AnyGrid.drain(pairs, room) : drainWithOffsets(room, dice.oneIn(2));
    }

    /** A mixed pass leaves out the offsets in some of its calls. */
    private List<List<Integer>> drainWithOffsets(int room, boolean isMixed) {
        List<List<Integer>> all = new ArrayList<>();
        int[] first = new int[room + 30];
        int[] second = new int[room + 40];
        float[][] offsets = offsetsWithRoom(room);
        for (int count = room; count == room; ) {
            if (isMixed && dice.oneIn(2)) {
                int[] fewer = new int[dice.pickInt(1, room)];
                for (int i = 0, found = pairs.next(fewer, second); i < found; i++) {
                    all.add(List.of(fewer[i], second[i]));
                }
            }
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
