package io.offgrid.internal.geometry;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("any-kernel")
class CellMapTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void aDirectMapNumbersItsCellsRowByRowAndClampsAtTheEdges() {
        var map = new CellMap(true);
        map.x.setFinite(0, 1, 7);
        map.y.setFinite(0, 1, 5);
        map.z.setFinite(0, 1, 3);
        map.mapDirectly();
        assertEquals(7 * 5 * 3, map.buckets);
        for (int trial = 0; trial < 1000; trial++) {
            int x = random.nextInt(-2, 9);
            int y = random.nextInt(-2, 7);
            int z = random.nextInt(-2, 5);
            assertEquals(
                    Math.clamp(x, 0, 6) + 7 * (Math.clamp(y, 0, 4) + 5 * Math.clamp(z, 0, 2)),
                    map.bucketAt(x + 0.5f, y + 0.5f, z + 0.5f));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWalkableBoxOfHashedCellsMeetsNoBucketTwice(boolean is3D) {
        int walkable = 0;
        var box = new CellBox();
        for (int trial = 0; trial < 1000; trial++) {
            var map = new CellMap(is3D);
            map.hashInto(random.nextInt(1, 2 << random.nextInt(14)));
            for (int axis = 0; axis < (is3D ? 3 : 2); axis++) {
                int first = random.nextInt(-100_000, 100_000);
                box.setSide(axis, first, first + random.nextInt(10));
            }
            if (map.isWalkable(box, Integer.MAX_VALUE)) {
                walkable++;
                assertEquals(box.cells(), countBuckets(map, box));
            }
        }
        assertTrue(walkable > 100, walkable + " boxes were walkable");
    }

    /** Also checks that each bucket exists, and that a batch finds the same one. */
    private static int countBuckets(CellMap map, CellBox box) {
        var seen = new HashSet<Integer>();
        for (int z = box.firstZ; z <= box.lastZ; z++) {
            for (int y = box.firstY; y <= box.lastY; y++) {
                for (int x = box.firstX; x <= box.lastX; x++) {
                    int bucket = map.bucket(x, map.row(y, z));
                    assertTrue(0 <= bucket && bucket < map.buckets);
                    int[] batch = {x};
                    map.toBuckets(batch, new int[] {y}, new int[] {z}, 1);
                    assertEquals(bucket, batch[0]);
                    seen.add(bucket);
                }
            }
        }
        return seen.size();
    }
}
