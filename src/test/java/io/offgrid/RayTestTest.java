package io.offgrid;

import static io.offgrid.support.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.support.AnyGrid;
import io.offgrid.support.Casts;
import io.offgrid.support.QueryChecks;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of a {@link RayTest}, on a long row of balls. {@link QueryChecks} uses one in the random worlds. */
@ParameterizedClass
@CsvSource({"2, false", "2, true", "3, false", "3, true"})
class RayTestTest {
    private static final int COUNT = 60;
    private static final float[] END = at(100_000);

    private final AnyGrid any;

    RayTestTest(int dimensions, boolean isPacked) {
        any = new AnyGrid(AnyGrid.builder(dimensions, Axis.unbounded())
                .capacity(COUNT)
                .cellSize(2)
                .bodies()
                .build());
        for (int id = 0; id < COUNT; id++) {
            any.insertBall(id, at(10 + 20 * id * id), 1);
        }
        if (isPacked) {
            any.grid.pack();
        }
    }

    @AfterEach
    void close() {
        any.close();
    }

    private int[] hits(int k) {
        int[] ids = new int[k];
        return Arrays.copyOf(ids, any.ray(at(0), END, 0, ids, new float[k], k));
    }

    @Test
    void hitsAreRankedByTheReturnedFractionForEveryK() {
        any.reader.setRayTest((id, fraction) -> id % 2 == 0 ? 1 - id / 1000f : Math.nextUp(1f));
        for (int k = 0; k <= COUNT; k++) {
            assertArrayEquals(
                    IntStream.range(0, Math.min(k, COUNT / 2))
                            .map(i -> COUNT - 2 - 2 * i)
                            .toArray(),
                    hits(k));
        }
    }

    @Test
    void nanOrALowerFractionIsRefused() {
        assertRefused(IllegalArgumentException.class, "NaN", (id, fraction) -> Float.NaN);
        assertRefused(IllegalArgumentException.class, "at least", (id, fraction) -> Math.nextDown(fraction));
    }

    @Test
    void aQueryOrWriteFromWithinIsRefused() {
        assertRefused(IllegalStateException.class, "own reader", (id, fraction) -> hits(1).length);
        assertRefused(IllegalStateException.class, "own reader", (id, fraction) -> any.anyInRadius(END, 1) ? 1 : 2);
        assertRefused(ConcurrentModificationException.class, "only read", (id, fraction) -> {
            any.grid.setLayers(id, 3);
            return fraction;
        });
    }

    private void assertRefused(Class<? extends RuntimeException> type, String words, RayTest test) {
        any.reader.setRayTest(test);
        String message = assertThrows(type, () -> hits(3)).getMessage();
        assertTrue(message.contains(words), message);
        any.reader.setRayTest(null);
        assertArrayEquals(new int[] {0, 1, 2}, hits(3));
    }

    @Test
    void otherQueriesIgnoreItAndResetFiltersClearsIt() {
        any.reader.setRayTest((id, fraction) -> 2);
        assertEquals(0, hits(3).length);
        var casts = new CastHits(3);
        Casts.ball(any, at(0), 0.5f, END, casts);
        assertTrue(casts.size() > 0);
        assertEquals(0, casts.id(0));
        assertEquals(COUNT, any.idsWithin(at(0), END[0]).length);
        any.reader.resetFilters();
        assertArrayEquals(new int[] {0, 1, 2}, hits(3));
    }

    @Test
    void aTestThatClearsItselfIsNotAskedAgain() {
        for (int id = 0; id < COUNT; id++) {
            any.insertBall(id, at(10), 1);
        }
        any.reader.setRayTest((id, fraction) -> {
            any.reader.resetFilters();
            return 2;
        });
        assertEquals(COUNT - 1, hits(COUNT).length);
        assertEquals(COUNT, hits(COUNT).length);
    }

    @Test
    void aFractionOfMinusZeroComesBackAsZero() {
        any.insertBall(1, at(0), 1);
        any.reader.setRayTest((id, bounds) -> bounds == 0 ? -0f : bounds);
        int[] ids = new int[1];
        float[] fractions = new float[1];
        any.ray(at(0), END, 0, ids, fractions, 1);
        assertEquals(1, ids[0]);
        assertEquals(0f, fractions[0]);
    }
}
