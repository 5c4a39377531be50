package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How bulk writes read the rows of their columns. */
class ColumnsTest {
    @Test
    void aDeadRowMayHoldAnyIdAndALiveRowWins() {
        try (var grid = new SpatialGrid2D(100, 100, 10, 5)) {
            IntStream.range(0, 5).forEach(id -> grid.insert(id, 50, 50));
            float[] x = {Float.NaN, 1, 2, 3, 4, 5, 6};
            Columns columns = Columns.points(x, x)
                    .withIds(new int[] {1, 1, 1, -1, 5, 3, 3})
                    .withLayers(new int[] {0, 4, 0, 0, 0, 0, 0});
            grid.update(columns, 7);
            assertEquals(
                    List.of(0, 1, 2, 4),
                    IntStream.range(0, 5).filter(grid::contains).boxed().toList());
            assertEquals(List.of(1f, 4, 50f), List.of(grid.x(1), grid.layers(1), grid.x(2)));

            grid.update(Columns.points(x, x).withLayers(new int[] {0, 0, 2, 0, 0, 0, 0}), 7);
            assertEquals(List.of(1, 2f), List.of(grid.size(), grid.x(2)));
            Invariants.check(grid);
        }
    }

    @Test
    void anUnfilledRowLeavesAnEntryZeroFromElsewhere() {
        try (var grid = AnyGrid.smallWorld(64).build()) {
            Columns pool = Columns.points(new float[3], new float[3])
                    .withIds(new int[] {5, 0, 64})
                    .withLayers(new int[] {1, 0, 0});
            grid.insertBox(0, 0, 0, 9, 9);
            grid.update(pool, 3);
            assertTrue(grid.contains(0) && grid.contains(5));

            Columns walls = Columns.points(new float[1], new float[1]);
            for (Columns other : List.of(walls, walls.withIds(new int[1]))) {
                grid.rebuild(other, 1);
                grid.update(pool, 3);
                assertTrue(grid.contains(0) && grid.contains(5));
                Invariants.check(grid);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"as it is", "moved", "packed", "rolled back", "transferred", "recycled", "cleared"})
    void aPoolTakesOutItsOwnEntryZeroHoweverItIsBound(String history) {
        try (var arena = Arena.ofConfined()) {
            int[] ids = {5, 0};
            MemorySegment offHeap = arena.allocateFrom(ValueLayout.JAVA_INT, ids);
            List<UnaryOperator<Columns>> bindings = List.of(
                    columns -> columns.withIds(ids),
                    columns -> columns.withIds(MemorySegment.ofArray(ids).asReadOnly()),
                    columns -> columns.withIds(offHeap),
                    columns -> columns.withIds(offHeap.asSlice(0)));
            for (int binding = 0; binding < bindings.size(); binding++) {
                var grid = AnyGrid.smallWorld(8).build(arena);
                var saved = AnyGrid.smallWorld(8).build(arena);
                grid.update(bindings.get(binding).apply(twoPoints(1, 1)), 2);
                saved.copyFrom(grid);
                switch (history) {
                    case "moved" -> grid.move(0, 70, 70);
                    case "packed" -> grid.pack();
                    case "cleared" -> grid.clear();
                    case "rolled back", "transferred", "recycled" -> grid.remove(0);
                    default -> {}
                }
                grid.insert(0, grid.contains(0) ? grid.x(0) : 1, 1);
                if (history.equals("rolled back")) {
                    grid.copyFrom(saved);
                } else if (history.equals("transferred")) {
                    grid.copyEntriesFrom(saved);
                }
                grid.update(bindings.get(binding ^ 1).apply(twoPoints(1, 0)), 2);
                assertEquals(history.equals("recycled") || history.equals("cleared"), grid.contains(0));
                Invariants.check(grid);
            }
        }
    }

    private static Columns twoPoints(int... layers) {
        return Columns.points(new float[2], new float[2]).withLayers(layers);
    }

    @Test
    void aPoolThatGainsIdsStillOwnsItsEntryZero() {
        try (var grid = AnyGrid.smallWorld(2).build()) {
            Columns pool = twoPoints(1, 1);
            grid.rebuild(pool, 2);
            grid.update(pool.withIds(new int[] {1, 0}).withLayers(new int[] {1, 0}), 2);
            assertEquals(List.of(false, true), List.of(grid.contains(0), grid.contains(1)));
        }
    }

    @Test
    void aSegmentOverAnotherTypeOfArrayIsRefusedWithTheTypeAndTheFix() {
        Map<String, MemorySegment> segments = Map.of(
                "a char[]", MemorySegment.ofArray(new char[4]),
                "a short[]", MemorySegment.ofArray(new short[4]),
                "an int[]",
                        MemorySegment.ofBuffer(
                                IntBuffer.wrap(new int[] {100, 100}).asReadOnlyBuffer()),
                "a float[]", MemorySegment.ofArray(new float[2]),
                "a long[]", MemorySegment.ofArray(new long[] {3, 4}),
                "a double[]", MemorySegment.ofArray(new double[2]));
        MemorySegment floats = segments.get("a float[]");
        segments.forEach((type, whole) -> {
            for (MemorySegment segment : List.of(whole, whole.asSlice(4), whole.asReadOnly())) {
                if (!type.equals("a float[]")) {
                    assertRefused(type, "a float[]", () -> Columns.points(segment, floats));
                    assertRefused(type, "a float[]", () -> Columns.spheres(floats, floats, floats, segment));
                }
                if (!type.equals("an int[]")) {
                    assertRefused(type, "an int[]", () -> twoPoints(1, 1).withIds(segment));
                    assertRefused(type, "an int[]", () -> twoPoints(1, 1).withLayers(segment));
                }
            }
        });
    }

    private static void assertRefused(String type, String wanted, Executable binding) {
        String message = assertThrows(IllegalArgumentException.class, binding).getMessage();
        assertTrue(message.contains("over " + type + "; copy its values into " + wanted), message);
    }

    @Test
    void buffersOfBytesInNativeOrderAreRead() {
        for (ByteBuffer bytes : List.of(ByteBuffer.allocate(8), ByteBuffer.allocateDirect(8))) {
            bytes.order(ByteOrder.nativeOrder()).putFloat(0, 7).putInt(4, 3);
            for (Buffer view : List.of(bytes, bytes.asReadOnlyBuffer(), bytes.asFloatBuffer(), bytes.asIntBuffer())) {
                MemorySegment segment = MemorySegment.ofBuffer(view);
                try (var grid = AnyGrid.smallWorld(4).build()) {
                    grid.rebuild(Columns.points(segment, segment).withIds(segment.asSlice(4)), 1);
                    assertEquals(7, grid.x(3));
                }
            }
        }
    }

    @Test
    void aReversedBoxInAColumnIsRefused() {
        try (var grid = AnyGrid.smallWorld(1).build()) {
            float[] five = {5};
            Columns reversed = Columns.boxes(five, five, new float[] {4}, five);
            assertThrows(IllegalArgumentException.class, () -> grid.rebuild(reversed, 1));
            assertEquals(0, grid.size());
        }
    }
}
