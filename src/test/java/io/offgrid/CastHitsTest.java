package io.offgrid;

import static io.offgrid.support.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.support.AnyGrid;
import io.offgrid.support.Casts;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Each rule of a cast on a small scene, in 2D and 3D, on every kind of axis and in both layouts. */
class CastHitsTest {
    private final CastHits hits = new CastHits(4);

    private static void inEveryGrid(Consumer<AnyGrid> fill, Consumer<AnyGrid> check) {
        Axis[] axes = {Axis.bounded(0, 100), Axis.wrapped(-2000, 2000), Axis.unbounded()};
        for (int kind = 0; kind < 12; kind++) {
            var builder = AnyGrid.builder(2 + kind % 2, axes[kind % 3]);
            try (var any =
                    new AnyGrid(builder.capacity(64).cellSize(10).bodies().build())) {
                fill.accept(any);
                if (kind >= 6) {
                    any.grid.pack();
                }
                check.accept(any);
            }
        }
    }

    private static void slab(AnyGrid any, int id, float minX, float minY, float maxX, float maxY) {
        any.insertBox(id, at(minX, minY, -5), at(maxX, maxY, 5));
    }

    private int castUnitBox(AnyGrid any, float x, float y, float dx, float dy) {
        return Casts.box(any, at(x - 0.5f, y - 0.5f, -0.5f), at(x + 0.5f, y + 0.5f, 0.5f), at(dx, dy), hits);
    }

    private void assertFirst(int id, float fraction, float normalX, float normalY, float delta) {
        assertEquals(id, hits.id(0));
        assertEquals(fraction, hits.fraction(0), delta);
        assertArrayEquals(at(normalX, normalY), Casts.normal(hits, 0), delta);
    }

    @Test
    void aRestingContactBlocksOnlyWhatPressesIntoIt() {
        inEveryGrid(
                any -> {
                    slab(any, 0, -20, -1, 20, 0);
                    slab(any, 1, 5, 0, 6, 10);
                },
                any -> {
                    assertEquals(0, castUnitBox(any, 0.5f, 0.5f, 0, 3));
                    assertEquals(0, castUnitBox(any, 0.5f, 0.5f, 0, 0));
                    assertEquals(1, castUnitBox(any, 0.5f, 0.5f, 8, 0));
                    assertFirst(1, 0.5f, -1, 0, 0);
                    assertEquals(1, castUnitBox(any, 0.5f, 0.5f, 1, -1e-30f));
                    assertFirst(0, 0, 0, 1, 0);
                    assertEquals(0, Casts.ball(any, at(0.5f, 0.5f), 0.5f, at(0, 3), hits));
                    assertEquals(1, Casts.ball(any, at(0.5f, 0.5f), 0.5f, at(8, 0), hits));
                    assertFirst(1, 0.5f, -1, 0, 0);
                });
    }

    @Test
    void aMoverThatLandsOnTilesSlidesOverTheirSeams() {
        inEveryGrid(
                any -> {
                    for (int id = 0; id < 60; id++) {
                        slab(any, id, id * 0.7f, -1, id * 0.7f + 0.7f, 0.3f);
                    }
                },
                any -> {
                    for (float height = 1; height < 1500; height *= 1.07f) {
                        float fall = -1.1f * height;
                        assertTrue(castUnitBox(any, 1, height, 0, fall) > 0);
                        float y = height + fall * hits.fraction(0);
                        assertEquals(0.8f, y, 1e-6f * height);
                        assertEquals(0, castUnitBox(any, 1, y, 40, 0), "from " + height);
                    }
                });
    }

    @Test
    void atASeamTheFloorComesBeforeTheCornerOfTheNextTile() {
        inEveryGrid(
                any -> {
                    slab(any, 0, 2, 0, 4, 1);
                    slab(any, 1, 0, 0, 2, 1);
                },
                any -> {
                    assertEquals(2, castUnitBox(any, 1.5f, 1.5f, 0.01f, -1));
                    assertFirst(1, 0, 0, 1, 0);
                    assertEquals(2, Casts.ball(any, at(1.9999f, Math.nextDown(1.5f)), 0.5f, at(1, -1), hits));
                    assertFirst(1, 0, 0, 1, 0);
                    assertEquals(2, Casts.ball(any, at(2, 3), 0, at(0, -4), hits), "a ray down the seam");
                    assertFirst(0, 0.5f, 0, 1, 1e-6f);
                    any.grid.remove(1);
                    assertEquals(1, castUnitBox(any, 1.5f, 1.5f, 1, -1), "a lone corner still blocks");
                });
    }

    @Test
    void aMoverFitsAShaftOfItsOwnWidth() {
        inEveryGrid(
                any -> {
                    for (int id = 0; id < 60; id++) {
                        slab(any, id, id * 0.7f, 100, id * 0.7f + 0.7f, 100.7f);
                    }
                    any.grid.remove(33);
                },
                any -> {
                    float x = 33.5f * 0.7f;
                    assertEquals(0, Casts.box(any, at(x - 0.35f, 102), at(x + 0.35f, 103, 1), at(0, -9), hits));
                    assertEquals(0, Casts.ball(any, at(x, 102), 0.35f, at(0, -9), hits));
                    assertEquals(2, Casts.ball(any, at(x, 102), 0.3501f, at(0, -9), hits));
                });
    }

    @Test
    void nothingTunnelsThroughAThinWall() {
        for (float thickness : new float[] {0.01f, 0}) {
            inEveryGrid(any -> slab(any, 0, 500.5f, -5, 500.5f + thickness, 5), any -> {
                assertEquals(1, castUnitBox(any, 0, 0, 1000, 0));
                assertFirst(0, 0.5f, -1, 0, 0);
                float x = 0.1f;
                for (int push = 0; push < 20; push++) {
                    assertEquals(1, Casts.ball(any, at(x, 0), 0, at(777.7f, 0), hits));
                    x += 777.7f * hits.fraction(0);
                }
                assertEquals(0, Casts.ball(any, at(x, 0), 0, at(-1, 0), hits), "and the way back is free");
            });
        }
    }

    @Test
    void aDeepStartIsAHitWhicheverWayItMoves() {
        inEveryGrid(
                any -> {
                    slab(any, 0, -20, -10, 20, 0);
                    any.insertBall(1, at(50, 0), 5);
                },
                any -> {
                    for (float[] by : List.of(at(1, 0.1f), at(1, 0), at(1, -0.1f), at(0, 9), at())) {
                        for (float y : new float[] {0.25f, -2}) {
                            assertEquals(1, castUnitBox(any, 0, y, by[0], by[1]));
                            assertFirst(0, 0, 0, 1, 0);
                            assertEquals(1, Casts.ball(any, at(0, y), 0.5f, by, hits));
                            assertFirst(0, 0, 0, 1, 0);
                        }
                        assertEquals(1, Casts.ball(any, at(53, 4), 1, by, hits));
                        assertFirst(1, 0, 0.6f, 0.8f, 1e-6f);
                    }
                    assertEquals(0, Casts.ball(any, at(3, 0), 0, at(1, 1), hits), "a ray from a surface is not in it");
                });
    }

    @Test
    void roundContactsHaveRoundNormals() {
        inEveryGrid(
                any -> {
                    any.insertBall(0, at(20, 0), 5);
                    slab(any, 1, 20, 40, 30, 50);
                },
                any -> {
                    assertEquals(1, castUnitBox(any, 5.5f, 3.5f, 20, 0));
                    assertFirst(0, 0.5f, -0.8f, 0.6f, 1e-5f);
                    assertEquals(1, Casts.ball(any, at(6, 3), 0, at(20, 0), hits));
                    assertFirst(0, 0.5f, -0.8f, 0.6f, 1e-5f);
                    assertEquals(1, Casts.ball(any, at(6, 53), 5, at(20, 0), hits));
                    assertFirst(1, 0.5f, -0.8f, 0.6f, 1e-5f);
                });
    }

    @Test
    void aCastRunsThroughASeamAndARingHasNoEnds() {
        var builder = AnyGrid.builder(Axis.wrapped(0, 100), Axis.unbounded());
        try (var any = new AnyGrid(builder.capacity(2).cellSize(10).bodies().build())) {
            slab(any, 0, 0, -1, 100, 0);
            slab(any, 1, 2.5f, 0, 3, 5);
            assertEquals(1, castUnitBox(any, 98, 0.5f, 8, 0));
            assertFirst(1, 0.5f, -1, 0, 1e-5f);
            assertRefused("dx is 801.0; ", () -> castUnitBox(any, 0, 0, 801, 0));
        }
    }

    private static void assertRefused(String start, Executable call) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message.startsWith(start), message);
    }

    @Test
    void misuseIsRefusedAndLeavesTheHitsAlone() {
        assertRefused("capacity is 0; ", () -> new CastHits(0));
        inEveryGrid(any -> slab(any, 7, 5, -5, 6, 5), any -> {
            assertEquals(1, castUnitBox(any, 0, 0, 9, 0));
            assertFalse(any.reader.overflowed());
            assertRefused("dy is NaN; ", () -> castUnitBox(any, 0, 0, 0, Float.NaN));
            assertRefused("minX is 2.0; ", () -> Casts.box(any, at(2), at(1), at(), hits));
            assertRefused("maxX is Infinity; ", () -> Casts.box(any, at(), at(Float.POSITIVE_INFINITY), at(), hits));
            assertRefused("radius is -1.0; ", () -> Casts.ball(any, at(), -1, at(), hits));
            assertRefused("y is NaN; ", () -> Casts.ball(any, at(0, Float.NaN), 1, at(), hits));
            assertThrows(NullPointerException.class, () -> Casts.ball(any, at(), 1, at(), null));
            assertThrows(IndexOutOfBoundsException.class, () -> hits.normalX(1));
            assertEquals(7, hits.id(0));
            any.reader.setFilter(id -> castUnitBox(any, 0, 0, 1, 0) == 0);
            assertThrows(IllegalStateException.class, () -> castUnitBox(any, 0, 0, 9, 0));
            assertEquals(0, hits.size());
        });
    }
}
