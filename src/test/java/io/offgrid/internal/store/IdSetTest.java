package io.offgrid.internal.store;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.internal.base.Slab;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("any-kernel")
class IdSetTest {
    private final SplittableRandom random = new SplittableRandom(1);

    /** The capacities lie around the ends of a word and of a summary word. */
    @ParameterizedTest
    @ValueSource(ints = {1, 63, 64, 65, 4096, 4097, 13_000})
    void itActsLikeABitSet(int capacity) {
        var slab = new Slab(Arena.ofAuto().allocate(1 << 13, Slab.ALIGNMENT));
        IdSet[] sets = {new IdSet(slab, capacity), new IdSet(slab, capacity)};
        BitSet[] models = {new BitSet(), new BitSet()};
        for (int step = 0; step < 1000; step++) {
            int i = random.nextInt(2);
            change(sets[i], models[i], sets[1 - i], models[1 - i], random.nextInt(capacity));
            compare(sets[i], models[i], sets[1 - i], models[1 - i], random.nextInt(capacity));
        }
    }

    private void change(IdSet set, BitSet model, IdSet other, BitSet otherModel, int id) {
        switch (random.nextInt(14)) {
            case 0 -> {
                set.clear();
                model.clear();
            }
            case 1 -> {
                set.addFirst(id + 1);
                model.set(0, id + 1);
            }
            case 2 -> {
                set.removeFirst(id + 1);
                model.clear(0, id + 1);
            }
            case 3 -> {
                set.addAll(other);
                model.or(otherModel);
            }
            case 4 -> {
                set.retainAll(other);
                model.and(otherModel);
            }
            case 5 -> {
                set.removeAll(other);
                model.andNot(otherModel);
            }
            case 6 -> {
                int first = random.nextInt(id + 1) & -Long.SIZE;
                int[] values = random.ints(id + 1 - first, -1, 2).toArray();
                set.addUnlessZero(first, values, values.length);
                for (int i = 0; i < values.length; i++) {
                    model.set(first + i, model.get(first + i) || values[i] != 0);
                }
            }
            case 7, 8 -> {
                set.remove(id);
                model.clear(id);
            }
            default -> {
                assertEquals(!model.get(id), set.add(id));
                model.set(id);
            }
        }
    }

    private void compare(IdSet set, BitSet model, IdSet other, BitSet otherModel, int id) {
        assertEquals(model.cardinality(), set.size());
        assertEquals(model.length(), set.end());
        assertEquals(model.get(id), set.contains(id));
        assertEquals(model.nextSetBit(id + 1), set.next(id + 1));

        var difference = (BitSet) model.clone();
        difference.andNot(otherModel);
        assertEquals(difference.nextSetBit(id), set.nextNotIn(other, id));

        int first = random.nextInt(id + 1) & -Long.SIZE;
        assertEquals(model.nextClearBit(first) > id, set.containsAll(first, id + 1 - first));

        int[] out = new int[random.nextInt(150)];
        assertArrayEquals(
                model.stream().filter(member -> member >= id).limit(out.length).toArray(),
                Arrays.copyOf(out, set.list(id, out, out.length)));
    }
}
