package io.offgrid.contract;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.Columns;
import io.offgrid.DoubleGrid2D;
import io.offgrid.DoubleReader2D;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** A double is kept exactly or refused with the fix, and is never rounded or misread. */
class NoNarrowingTest {
    private static final double FAR = 30_000_000.1;

    private static void assertRefused(String part, Executable call) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message.contains(part), message);
    }

    @Test
    void aGridInFloatRefusesDoublesAndKeepsItsEntries() {
        double[] far = {FAR};
        try (var flat = new SpatialGrid2D(8, 8, 1, 2);
                var solid = new SpatialGrid3D(8, 8, 8, 1, 2);
                var source = new DoubleGrid2D(8, 8, 1, 2);
                var arena = Arena.ofConfined()) {
            flat.insert(1, 2, 3);
            MemorySegment segment = arena.allocateFrom(JAVA_DOUBLE, far);
            MemorySegment heap = MemorySegment.ofArray(far);
            assertRefused("DoubleGrid2D", () -> flat.rebuild(Columns.points(far, far), 1));
            assertRefused("DoubleGrid2D", () -> flat.update(Columns.points(JAVA_DOUBLE, segment, segment), 1));
            assertRefused("DoubleGrid3D", () -> solid.update(Columns.points(far, far, far), 1));
            assertRefused("JAVA_DOUBLE", () -> Columns.points(heap, heap));
            assertRefused("DoubleGrid2D", () -> flat.copyEntriesFrom(source));
            assertRefused("double", () -> flat.copyFrom(source));
            assertRefused("double", () -> source.copyFrom(flat));
            source.copyEntriesFrom(flat);
            assertEquals(3, source.y(1));
        }
    }

    @Test
    void aGridInFloatRefusesAWrappedAxisThatItWouldRound() {
        for (Axis axis :
                new Axis[] {Axis.wrapped(0, 0.1), Axis.wrapped(0, 16_777_217), Axis.wrapped(1L << 40 | 1, 1L << 41)}) {
            assertRefused("DoubleGrid2D", () -> SpatialGrid2D.builder(Axis.unbounded(), axis));
            assertRefused("DoubleGrid3D", () -> SpatialGrid3D.builder(Axis.unbounded(), Axis.unbounded(), axis));
            try (var grid =
                    DoubleGrid2D.builder(axis, axis).capacity(1).cellSize(1e9).build()) {
                assertEquals(axis, grid.axisY());
            }
        }
    }

    @Test
    void anAxisKeepsItsEndsWhateverTheirType() {
        assertEquals(Axis.wrapped(0f, 8f), Axis.wrapped(0, 8));
        assertEquals(Axis.wrapped(0.0, 16_777_217.0), Axis.wrapped(0, 16_777_217));
        assertEquals(Axis.bounded(0.0, 1e12 + 1), Axis.bounded(0, 1_000_000_000_001L));
        assertEquals(0.5, Axis.wrapped(0, 16_777_217).wrap(16_777_217.5));
        assertEquals(1.5, Axis.wrapped(0, 16_777_217).delta(16_777_216.0, 0.5));
        assertRefused("1e18", () -> Axis.bounded(0, Long.MAX_VALUE));
        // The image of this float lies just below the seam, and the float nearest to it lies beyond.
        assertTrue(Axis.wrapped(0, 0.1).wrap(-1e-12f) < 0.1);
    }

    @Test
    void aSegmentIsReadAsItsLayoutSays() {
        try (var grid = new DoubleGrid2D(8, 8, 1, 2);
                var arena = Arena.ofConfined()) {
            for (ByteOrder order : new ByteOrder[] {ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN}) {
                MemorySegment doubles = arena.allocateFrom(JAVA_DOUBLE.withOrder(order), 1, FAR);
                grid.rebuild(Columns.points(JAVA_DOUBLE.withOrder(order), doubles, doubles), 2);
                assertEquals(FAR, grid.y(1));
                assertRefused("JAVA_DOUBLE", () -> grid.rebuild(Columns.points(doubles, doubles), 2));
                assertRefused("rows is 3", () -> grid.rebuild(Columns.points(JAVA_DOUBLE, doubles, doubles), 3));
                assertRefused("layout is for long", () -> Columns.points(JAVA_LONG, doubles, doubles));

                MemorySegment floats = arena.allocateFrom(JAVA_FLOAT.withOrder(order), 1, 0.1f);
                Columns columns = Columns.points(JAVA_FLOAT.withOrder(order), floats, floats);
                grid.update(columns, 2);
                assertEquals((double) 0.1f, grid.y(1));
                try (var inFloat = new SpatialGrid2D(8, 8, 1, 2)) {
                    inFloat.rebuild(columns, 2);
                    assertEquals(0.1f, inFloat.y(1));
                }
            }
            MemorySegment heap = MemorySegment.ofArray(new float[] {1, 2});
            assertRefused("float[]", () -> Columns.points(JAVA_DOUBLE, heap, heap));
            grid.rebuild(Columns.points(heap, heap), 2);
            assertEquals(2, grid.x(1));
            grid.rebuild(Columns.points(new float[] {3}, new float[] {4}), 1);
            assertEquals(4, grid.y(0));
        }
    }

    @Test
    void coordinatesEndAt1e18() {
        try (var grid = new DoubleGrid2D(8, 8, 1, 2)) {
            DoubleReader2D reader = grid.newReader();
            int[] out = new int[2];
            grid.insert(0, 1e18, -1e18);
            grid.insert(1, -1e18, 1e18);
            for (double bad : new double[] {Math.nextUp(1e18), -1e300, Double.NaN}) {
                double[] column = {0, bad};
                assertRefused("1e18", () -> grid.move(0, 0, bad));
                assertRefused("1e18", () -> grid.rebuild(Columns.points(column, column), 2));
                assertRefused("1e18", () -> grid.update(Columns.points(column, column), 2));
                assertRefused("1e18", () -> reader.queryRadius(bad, 0, 1, out));
                assertRefused("1e18", () -> reader.queryRay(0, 0, bad, 0, 0, out, new float[2], 2));
                assertRefused("1e18", () -> reader.castCircle(0, 0, 1, bad, 0, new CastHits(1)));
            }
            grid.pack();
            assertEquals(1e18, grid.x(0));
            assertEquals(2, reader.queryRay(1e18, -1e18, -1e18, 1e18, 1, out, new float[2], 2));
            assertEquals(2, reader.queryRadius(0, 0, 1e300, out));
        }
    }

    @Test
    void directionsMayHaveAnyLengthAndPlanesAnyThatAFloatHas() {
        try (var grid = new DoubleGrid2D(8, 8, 1, 2)) {
            grid.insert(0, FAR + 1, 0);
            grid.insert(1, FAR - 1, 0);
            DoubleReader2D reader = grid.newReader();
            int[] out = new int[2];
            for (double length : new double[] {Double.MIN_VALUE, 1e-200, 1e200, Double.MAX_VALUE}) {
                assertEquals(1, reader.queryCone(FAR, 0, -length, 0, 0.5, 2, out));
                assertEquals(1, out[0]);
                assertRefused("plane", () -> reader.queryConvex(new double[] {length, 0, 0}, 1, out));
            }
            for (double length : new double[] {1e-40, 1, 1e30}) {
                assertEquals(1, reader.queryConvex(new double[] {length, 0, -FAR * length}, 1, out));
                assertEquals(0, out[0]);
            }
        }
    }
}
