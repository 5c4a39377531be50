package io.offgrid.internal.cursor;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("any-kernel")
class PairSortTest {
    @Test
    void itSortsIdsOfEveryWidth() {
        var random = new SplittableRandom(1);
        for (int bits = 1; bits <= 27; bits++) {
            int endId = 1 << bits;
            for (int count : new int[] {0, 32, 33, 700, 5000}) {
                long[] keys = new long[count];
                Arrays.setAll(keys, i -> PairList.keyOf(random.nextInt(endId), random.nextInt(endId)));
                long[] expected = Arrays.stream(keys).sorted().toArray();
                new PairSort(count).sort(keys, count, endId, new long[count]);
                assertArrayEquals(expected, keys);
            }
        }
    }
}
