package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.ContactSet;
import io.offgrid.GridBuilder;
import io.offgrid.GridReader2D;
import io.offgrid.InterestSet;
import io.offgrid.NeighborSweep;
import io.offgrid.Occupancy;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import io.offgrid.TaskRunner;
import io.offgrid.WorkerPool;
import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Each misuse throws the documented type, says what was wrong and how to fix it, and loses nothing. */
class ErrorsTest {
    private final GridBuilder<SpatialGrid2D> builder = SpatialGrid2D.builder(Axis.wrapped(0, 100), Axis.unbounded())
            .capacity(10)
            .cellSize(10);

    @AutoClose
    private final SpatialGrid2D points = builder.build();

    @AutoClose
    private final SpatialGrid2D bodies = builder.bodies().build();

    private final GridReader2D reader = points.newReader();
    private final int[] out = new int[10];
    private final float[] keys = new float[10];

    private static void refuses(Class<? extends Throwable> type, String start, Executable call) {
        String message = assertThrows(type, call).getMessage();
        assertTrue(message.startsWith(start) && message.contains("; "), message);
    }

    private static void invalid(String start, Executable call) {
        refuses(IllegalArgumentException.class, start, call);
    }

    private static void misused(String start, Executable call) {
        refuses(IllegalStateException.class, start, call);
    }

    @Test
    void badWrites() {
        refuses(IndexOutOfBoundsException.class, "id is 10", () -> points.insert(10, 0, 0));
        refuses(IndexOutOfBoundsException.class, "id is -1", () -> points.remove(-1));
        refuses(IndexOutOfBoundsException.class, "id is 10", () -> bodies.insertBox(10, 0, 0, 1, 1));
        refuses(IndexOutOfBoundsException.class, "id is 10", () -> bodies.insertCircle(10, 0, 0, 1));
        refuses(IndexOutOfBoundsException.class, "id is 10", () -> points.move(10, 0, 0));
        invalid("y is NaN", () -> points.insert(0, 0, Float.NaN));
        invalid("x is -2.0E18", () -> points.insert(0, -2e18f, 0));
        misused("id 3 is not in", () -> points.move(3, 0, 0));
        misused("id 3 is not in", () -> points.x(3));
        misused("id 3 is not in", () -> points.setLayers(3, 1));
        misused("id 3 is not in", () -> bodies.moveCircle(3, 0, 0, 1));
        misused("id 3 is not in", () -> bodies.moveBox(3, 0, 0, 1, 1));
        misused("this grid holds only points", () -> points.insertCircle(0, 0, 0, 1));
        misused("this grid holds only points", () -> points.insertBox(0, 0, 0, 1, 1));
        invalid("minY is 2.0; maxY is 1.0", () -> bodies.insertBox(0, 0, 2, 1, 1));
        invalid("minX is 90.0; maxX is 10.0; to cross the seam", () -> bodies.insertBox(0, 90, 0, 10, 1));
        invalid("radius is -1.0", () -> bodies.insertCircle(0, 0, 0, -1));
        invalid("maxX - minX is 101.0", () -> bodies.insertBox(0, 0, 0, 101, 1));
        invalid("2 * radius is 102.0", () -> bodies.insertCircle(0, 0, 0, 51));
        assertEquals(0, points.size() + bodies.size());

        bodies.insertBox(0, 0, -1e18f, 1, 1e18f);
        invalid("the moved box's farthest y", () -> bodies.move(0, 0, 1e17f));
    }

    @Test
    void everyAxisOfEveryWriteIsChecked() {
        try (var any = new AnyGrid(AnyGrid.builder(3, Axis.unbounded())
                .capacity(2)
                .cellSize(1)
                .bodies()
                .build())) {
            float[] origin = new float[3];
            any.insertBox(0, AnyGrid.at(-1e18f, -1e18f, -1e18f), AnyGrid.at(1e18f, 1e18f, 1e18f));
            for (int axis = 0; axis < 3; axis++) {
                String name = "XYZ".substring(axis, axis + 1);
                String lower = "xyz".substring(axis, axis + 1);
                float[] near = new float[3];
                float[] far = new float[3];
                float[][] pool = new float[3][1];
                near[axis] = 1e17f;
                far[axis] = 2e18f;
                pool[axis][0] = 2e18f;
                invalid(lower + " is 2.0E18", () -> any.insert(1, far));
                invalid("min" + name + " is 2.0E18; use a number", () -> any.insertBox(1, far, far));
                invalid("max" + name + " is 2.0E18", () -> any.insertBox(1, origin, far));
                invalid("the moved box's farthest " + lower, () -> any.move(0, near));
                invalid("in row 0, " + lower + " is 2.0E18", () -> any.grid.rebuild(Columns.points(pool), 1));
            }
            invalid("radius is 2.0E18", () -> any.insertBall(1, origin, 2e18f));
            for (Executable use : List.<Executable>of(
                    () -> any.grid.y(1),
                    () -> ((SpatialGrid3D) any.grid).z(1),
                    () -> any.grid.layers(1),
                    () -> any.moveBox(1, origin, origin),
                    () -> any.moveBall(1, origin, 1))) {
                misused("id 1 is not in", use);
            }
            refuses(IndexOutOfBoundsException.class, "id is 2; use an id from 0 to 1,", () -> any.grid.contains(2));
        }
    }

    @Test
    void aCopyNeedsTheSameShape() {
        Axis x = Axis.wrapped(0, 100);
        Axis y = Axis.unbounded();
        try (var arena = Arena.ofConfined()) {
            for (var other : List.of(
                    SpatialGrid2D.builder(x, y).capacity(10).cellSize(11),
                    SpatialGrid2D.builder(y, y).capacity(10).cellSize(10),
                    SpatialGrid2D.builder(x, x).capacity(10).cellSize(10),
                    SpatialGrid3D.builder(x, y, Axis.bounded(0, 0)).capacity(10).cellSize(10))) {
                invalid("source is", () -> points.copyFrom(other.build(arena)));
            }
        }
        invalid(
                "source is wrapped(0.0, 100.0) x unbounded(), cellSize 10.0, capacity 10, bodies, but",
                () -> points.copyFrom(bodies));
    }

    @Test
    void entriesThatDoNotFitAreNotCopied() {
        points.insert(7, 5, 5);
        bodies.insert(7, 5, 5);
        try (var arena = Arena.ofConfined()) {
            var source = SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                    .capacity(20)
                    .cellSize(1)
                    .bodies()
                    .build(arena);
            source.insert(10, 0, 0);
            refuses(
                    IndexOutOfBoundsException.class,
                    "the highest id of source is 10",
                    () -> bodies.copyEntriesFrom(source));
            source.remove(10);
            source.insertCircle(3, 0, 0, 51);
            misused("this grid holds only points", () -> points.copyEntriesFrom(source));
            invalid("the length of id 3 in source is 102.0", () -> bodies.copyEntriesFrom(source));
            source.insertBox(3, 0, 0, 101, 1);
            invalid("the length of id 3 in source is 101.0", () -> bodies.copyEntriesFrom(source));
            var solid = AnyGrid.builder(3, Axis.unbounded()).capacity(1).cellSize(1);
            invalid("source is 3D", () -> bodies.copyEntriesFrom(solid.build(arena)));

            var edge = SpatialGrid2D.builder(Axis.unbounded(), Axis.wrapped(5e17f, 1e18f))
                    .capacity(1)
                    .cellSize(1e17f)
                    .bodies()
                    .build(arena);
            edge.insertBox(0, 0, -2e17f, 1, 1e17f);
            invalid("an edge of id 0 in source", () -> bodies.copyEntriesFrom(edge));
        }
        assertEquals(List.of(1, 5f, 1, 5f), List.of(points.size(), points.x(7), bodies.size(), bodies.x(7)));
    }

    @Test
    void aFailedUpdateLeavesTheGridAsItWas() {
        points.insert(0, 5, 5);
        points.insert(1, 5, 5);
        float[] y = {0, 0, Float.NaN};
        Columns three = Columns.points(new float[3], y).withLayers(new int[] {0, 2, 2});
        invalid("in row 2, y is NaN", () -> points.update(three, 3));
        invalid("the id in row 2 is 1, as in", () -> points.update(three.withIds(new int[] {0, 1, 1}), 3));
        misused("this grid holds only points", () -> points.update(Columns.circles(keys, keys, keys), 1));
        assertArrayEquals(new int[] {0, 1}, AnyGrid.sorted(out, reader.queryRadius(5, 5, 0, out)));
        assertEquals(1, points.layers(1));
    }

    @Test
    void badSetsAndReads() {
        PairCursor pairs = points.newPairCursor();
        var set = new ContactSet(1);
        invalid("capacity is 0", () -> new ContactSet(0));
        invalid("capacity is 0", () -> InterestSet.nearestFirst(0));
        invalid("capacity is -1", () -> set.ensureCapacity(-1));
        invalid("source is nearest-first", () -> new InterestSet(1).copyFrom(InterestSet.nearestFirst(1)));
        invalid("source is not nearest-first", () -> InterestSet.nearestFirst(1).copyFrom(new InterestSet(1)));
        invalid("maxDistance is -1.0", () -> pairs.updateContacts(set, -1));
        refuses(IndexOutOfBoundsException.class, "index is 0", () -> set.beganFirst(0));
        refuses(IndexOutOfBoundsException.class, "index is 0", () -> set.endedSecond(0));
        misused("id 3 is not in", () -> points.bounds(3, keys));
        misused("id 3 is not in", () -> points.radius(3));
        points.insert(3, 0, 0);
        invalid("out has length 3", () -> points.bounds(3, new float[3]));
    }

    @Test
    void badQueries() {
        invalid("radius is -1.0", () -> reader.queryRadius(0, 0, -1, out));
        invalid("x is Infinity", () -> reader.queryRadius(Float.POSITIVE_INFINITY, 0, 1, out));
        invalid("minX is 1.0; maxX is 0.0", () -> reader.queryBox(1, 0, 0, 0, out));
        invalid("the length of the direction is 0", () -> reader.queryCone(0, 0, 0, 0, 0, 1, out));
        invalid("cosHalfAngle is 45.0", () -> reader.queryCone(0, 0, 1, 0, 45, 1, out));
        invalid("k is 11", () -> reader.queryNearest(0, 0, 1, new int[11], keys, 11));
        invalid("x1 is 801.0", () -> reader.queryRay(0, 0, 801, 0, 0, out, keys, 1));
        assertEquals(0, reader.queryRay(0, 0, 800, 0, 0, out, keys, 1));
        invalid("enterRadius is -1.0", () -> reader.updateInterest(new InterestSet(1), 0, 0, -1, 1));
        invalid("enterRadius is 2.0; leaveRadius is 1.0", () -> reader.updateInterest(new InterestSet(1), 0, 0, 2, 1));
        refuses(NullPointerException.class, "out is null", () -> reader.queryCell(0, 0, null));
        refuses(IndexOutOfBoundsException.class, "id is 10", () -> reader.setExcluded(10));
        invalid("capacity is 16777217", () -> new InterestSet(1).ensureCapacity((1 << 24) + 1));
        refuses(IndexOutOfBoundsException.class, "index is 0", () -> new InterestSet(1).entered(0));
        refuses(IndexOutOfBoundsException.class, "index is 0", () -> new InterestSet(1).left(0));
        refuses(IndexOutOfBoundsException.class, "index is 0", () -> new InterestSet(1).id(0));
        invalid("capacity is 0", () -> new InterestSet(0));
    }

    @Test
    void badConfigurations() {
        invalid("width is -1.0", () -> new SpatialGrid2D(-1, 1, 1, 1));
        invalid("cellSize is 0.0", () -> new SpatialGrid2D(1, 1, 0, 1));
        invalid("cellSize is 1.0; that makes 1.0E12 cells", () -> new SpatialGrid3D(1e4f, 1e4f, 1e4f, 1, 1));
        invalid("capacity is 2147483647", () -> builder.capacity(Integer.MAX_VALUE));
        invalid("min is 1.0", () -> Axis.wrapped(1, 1));
        invalid("min is 2.0", () -> Axis.bounded(2, 1));
        invalid("max is 2.0E18", () -> Axis.bounded(0, 2e18f));
        invalid("min is -Infinity", () -> Axis.bounded(Float.NEGATIVE_INFINITY, 0));
        invalid("axes has 1 columns", () -> Columns.points(keys));
        invalid("threads is 0", () -> new WorkerPool(0));
        misused(
                "cellSize is not set",
                () -> AnyGrid.builder(2, Axis.unbounded()).capacity(1).build());
        misused(
                "capacity is not set",
                () -> AnyGrid.builder(2, Axis.unbounded()).cellSize(1).requiredBytes());
        try (var arena = Arena.ofConfined();
                var shared = Arena.ofShared();
                var pool = new WorkerPool(2)) {
            assertEquals(10, builder.workers(pool).build(shared).cellSize());
            invalid("arena is confined", () -> builder.workers(pool).build(arena));
        }
    }

    @Test
    void aSegmentOverDoublesIsNoColumn() {
        MemorySegment floats = MemorySegment.ofArray(new float[2]);
        MemorySegment all = MemorySegment.ofArray(new double[2]);
        Columns two = Columns.points(floats, floats);
        for (MemorySegment doubles : List.of(all, all.asSlice(4), all.asReadOnly())) {
            invalid("a column of axes is a segment over a double[]", () -> Columns.points(floats, doubles));
            invalid("a column of axes is a segment", () -> Columns.boxes(floats, floats, floats, doubles));
            invalid("a column of axes is a segment", () -> Columns.circles(floats, floats, doubles));
            invalid("a column of axes is a segment", () -> Columns.spheres(floats, floats, floats, doubles));
            invalid("ids is a segment over a double[]", () -> two.withIds(doubles));
            invalid("layers is a segment over a double[]", () -> two.withLayers(doubles));
        }
    }

    @Test
    void aFailedRebuildLeavesTheGridAsItWas() {
        points.insert(7, 5, 5);
        Columns three = Columns.points(new float[3], new float[3]);
        invalid(
                "in row 2, y is NaN",
                () -> points.rebuild(Columns.points(new float[3], new float[] {0, 0, Float.NaN}), 3));
        invalid("the id in row 2 is 1, as in", () -> points.rebuild(three.withIds(new int[] {1, 2, 1}), 3));
        invalid("rows is 4", () -> points.rebuild(three, 4));
        invalid("rows is 3", () -> points.rebuild(three.withLayers(new int[2]), 3));
        invalid("rows is 3", () -> points.rebuild(three.withIds(MemorySegment.ofArray(new int[2])), 3));
        invalid("columns are 3D", () -> points.rebuild(Columns.points(keys, keys, keys), 1));
        misused("this grid holds only points", () -> points.rebuild(Columns.circles(keys, keys, keys), 1));
        refuses(
                IndexOutOfBoundsException.class,
                "the id in row 1 is 10",
                () -> points.rebuild(three.withIds(new int[] {1, 10, 2}), 3));
        refuses(
                IndexOutOfBoundsException.class,
                "the id of the last of 11 rows is 10",
                () -> points.rebuild(Columns.points(new float[2][11]), 11));
        Columns closed;
        try (var arena = Arena.ofConfined()) {
            closed = Columns.points(arena.allocate(8), arena.allocate(8));
        }
        assertThrows(IllegalStateException.class, () -> points.rebuild(closed, 2));
        assertEquals(1, points.size());
        assertArrayEquals(new int[] {7}, AnyGrid.sorted(out, reader.queryRadius(5, 5, 0, out)));
    }

    /** Runs tasks backward on the calling thread, and refuses every round after some. */
    private static final class FailingRunner implements TaskRunner {
        int roundsLeft;
        int roundsFinished;
        int tasksSkipped;

        @Override
        public int threads() {
            return 2;
        }

        @Override
        public void run(int count, IntConsumer task) {
            if (roundsLeft-- <= 0) {
                throw new IllegalStateException("refused");
            }
            IntStream.range(tasksSkipped, count).forEach(index -> task.accept(count - 1 - index));
            roundsFinished++;
        }
    }

    @Test
    void aRunnerThatFailsNeverLeavesHalfAGrid() {
        int rows = 2 * ParallelPasses.MIN_ITEMS_PER_TASK;
        float[][] pool = new float[2][rows];
        var runner = new FailingRunner();
        try (var grid = builder.capacity(rows).workers(runner).build();
                var confined = Arena.ofConfined()) {
            IntStream.range(0, rows).forEach(id -> grid.insert(id, id, 1));
            assertThrows(IllegalStateException.class, () -> grid.rebuild(Columns.points(pool), rows));
            assertThrows(IllegalStateException.class, grid::pack);
            assertThrows(IllegalStateException.class, () -> grid.update(Columns.points(pool), 9));
            assertEquals(1, grid.y(5));
            Invariants.check(grid);

            runner.roundsLeft = 1;
            runner.tasksSkipped = 1;
            misused("the TaskRunner returned before task 1 of 2", grid::pack);

            runner.roundsLeft = 2;
            runner.tasksSkipped = 0;
            grid.rebuild(Columns.points(pool), rows);
            assertEquals(0, grid.y(5));
            Invariants.check(grid);

            // Confined columns are read by the calling thread alone.
            MemorySegment zeros = confined.allocate(4L * rows);
            grid.rebuild(Columns.points(zeros, zeros), rows);
            assertEquals(rows, grid.size());

            runner.roundsLeft = 9;
            pool[0][1] = Float.NaN;
            pool[0][rows - 1] = Float.NaN;
            runner.roundsFinished = 0;
            invalid("in row 1,", () -> grid.rebuild(Columns.points(pool), rows));
            assertEquals(1, runner.roundsFinished, "a bad row does not throw through the runner");
        }
    }

    @Test
    void cursorsNeedAStartAfterEveryKindOfWrite() {
        NeighborSweep sweep = bodies.newNeighborSweep();
        PairCursor pairs = bodies.newPairCursor();
        misused("the cursor is not started", sweep::next);
        invalid("count is 0", () -> sweep.setPartition(0, 0));
        invalid("index is 2", () -> sweep.setPartition(2, 2));
        List<Runnable> writes = List.of(
                () -> bodies.insertCircle(0, 5, 5, 1),
                () -> bodies.move(0, 5, 5),
                () -> bodies.insert(1, 5, 5),
                () -> bodies.setLayers(0, 2),
                () -> bodies.remove(0),
                bodies::pack,
                bodies::clear,
                () -> bodies.copyFrom(bodies),
                () -> bodies.copyEntriesFrom(points),
                () -> bodies.update(Columns.points(keys, keys), 1),
                () -> bodies.rebuild(Columns.points(keys, keys), 1));
        for (Runnable write : writes) {
            sweep.start(1);
            pairs.start(1);
            misused("the sweep is not at an entry", sweep::id);
            write.run();
            refuses(ConcurrentModificationException.class, "the grid was written to", sweep::next);
            refuses(
                    ConcurrentModificationException.class,
                    "the grid was written to",
                    () -> pairs.next(out, new int[1]));
        }
        sweep.start(1);
        pairs.start(1);
        assertTrue(sweep.next());
        assertFalse(sweep.next());
        misused("the sweep is not at an entry", () -> sweep.neighbors(out));
        misused("the sweep is not at an entry", () -> sweep.appendNeighbors(out, 0));
        misused("the sweep is not at an entry", () -> sweep.nearest(out, keys, 1));
        invalid("first and second are the same", () -> pairs.next(out, out));
        invalid("first and second are of length 10 and 0", () -> pairs.next(out, new int[0]));
    }

    @Test
    void aSweepRefusesWhatDoesNotFitItsArraysAndKeepsItsPlace() {
        points.insert(0, 5, 5);
        points.insert(1, 5, 6);
        NeighborSweep sweep = points.newNeighborSweep();
        misused("the cursor is not started", () -> sweep.nearest(out, keys, 1));
        misused("the cursor is not started", () -> sweep.appendNeighbors(out, 0));
        sweep.start(1);
        assertTrue(sweep.next());
        invalid("k is -1", () -> sweep.nearest(out, keys, -1));
        invalid("k is 11", () -> sweep.nearest(out, new float[11], 11));
        invalid("k is 3", () -> sweep.nearest(out, new float[2], 3));
        invalid("at is -1", () -> sweep.appendNeighbors(out, -1));
        invalid("at is 11", () -> sweep.appendNeighbors(out, 11));
        refuses(NullPointerException.class, "out is null", () -> sweep.nearest(null, keys, 1));
        refuses(NullPointerException.class, "distances is null", () -> sweep.nearest(out, null, 1));
        refuses(NullPointerException.class, "out is null", () -> sweep.appendNeighbors(null, 0));
        assertEquals(0, sweep.overflowCount());
        assertEquals(1, sweep.nearest(out, keys, 10));
        assertEquals(1, sweep.appendNeighbors(out, 9));

        points.remove(1);
        refuses(ConcurrentModificationException.class, "the grid was written to", () -> sweep.nearest(out, keys, 1));
        refuses(ConcurrentModificationException.class, "the grid was written to", () -> sweep.appendNeighbors(out, 0));
    }

    @Test
    void aFilterMayNotWriteOrReenterAndAFailedOneLeavesTheReaderUsable() {
        points.insert(0, 5, 5);
        var set = new InterestSet(2);
        reader.updateInterest(set, 5, 5, 1, 1);
        points.insert(1, 5, 5);
        reader.setFilter(id -> reader.queryCell(5, 5, out) > 0);
        misused("a filter queried the reader", () -> reader.updateInterest(set, 5, 5, 1, 1));
        assertEquals(List.of(1, 0), List.of(set.size(), set.entered(0)));
        reader.setFilter(points::remove);
        refuses(ConcurrentModificationException.class, "the grid was written to", () -> reader.queryCell(5, 5, out));
        reader.resetFilters();
        assertEquals(1, reader.queryCell(5, 5, out));
    }

    @Test
    void aClosedGridOrArenaRefusesEverything() {
        SpatialGrid2D outlived;
        GridReader2D outlivedReader;
        try (var arena = Arena.ofShared()) {
            SpatialGrid2D borrower = builder.build(arena);
            borrower.close();
            misused("the grid or its arena is closed", borrower::clear);
            outlived = builder.build(arena);
            outlivedReader = outlived.newReader();
        }
        outlived.close();
        NeighborSweep sweep = points.newNeighborSweep();
        sweep.start(1);
        PairCursor pairs = points.newPairCursor();
        pairs.start(1);
        Occupancy occupancy = points.newOccupancy();
        points.close();
        points.close();
        for (Executable use : List.<Executable>of(
                () -> outlivedReader.queryRadius(0, 0, 1, out),
                () -> reader.queryNearest(0, 0, 1, out, keys, 1),
                () -> reader.queryRay(0, 0, 1, 1, 0, out, keys, 1),
                () -> reader.cellsUnderBox(0, 0, 1, 1, out),
                () -> reader.idsInCellOrder(out),
                () -> reader.updateInterest(new InterestSet(1), 0, 0, 1, 1),
                () -> points.insert(0, 0, 0),
                () -> points.rebuild(Columns.points(keys, keys), 1),
                () -> bodies.copyFrom(points),
                () -> bodies.copyEntriesFrom(points),
                () -> points.copyEntriesFrom(bodies),
                () -> points.update(Columns.points(keys, keys), 1),
                () -> points.bounds(0, keys),
                () -> pairs.updateContacts(new ContactSet(1), 0),
                () -> sweep.start(1),
                sweep::next,
                sweep::id,
                () -> sweep.nearest(out, keys, 1),
                () -> sweep.appendNeighbors(out, 0),
                () -> pairs.next(out, new int[1]),
                () -> points.copyFrom(points),
                occupancy::measure,
                points::size,
                points::pack,
                points::newReader)) {
            misused("the grid or its arena is closed", use);
        }
    }
}
