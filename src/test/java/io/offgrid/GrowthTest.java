package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** What survives {@code ensureCapacity} on grids and sets. */
class GrowthTest {
    private static final int COUNT = 8;

    private final SpatialGrid2D grid = withRow(AnyGrid.smallWorld(COUNT).build());
    private final GridReader2D reader = grid.newReader();
    private final int[] out = new int[64];

    /** Points 10 apart, the even ones on layer 1 and the odd ones on layer 2. */
    private static SpatialGrid2D withRow(SpatialGrid2D grid) {
        for (int id = 0; id < COUNT; id++) {
            grid.insert(id, 10 * id, 50);
            grid.setLayers(id, 1 + id % 2);
        }
        return grid;
    }

    @AfterEach
    void close() {
        grid.close();
    }

    private static List<String> contents(FloatGrid grid) {
        return IntStream.range(0, grid.capacity())
                .filter(grid::contains)
                .mapToObj(id -> List.of(id, grid.x(id), grid.y(id), grid.radius(id), grid.layers(id))
                        .toString())
                .toList();
    }

    private static void refuses(Class<? extends Throwable> type, String part, Executable call) {
        String message = assertThrows(type, call).getMessage();
        assertTrue(message.contains(part), message);
    }

    @Test
    void growsByAtLeastHalfAndKeepsItsEntries() {
        grid.moveCircle(3, 30, 50, 4);
        grid.setLayers(4, 0);
        grid.remove(5);
        List<String> before = contents(grid);
        refuses(IndexOutOfBoundsException.class, "ensureCapacity", () -> grid.insert(COUNT, 1, 1));
        grid.ensureCapacity(COUNT + 1);
        assertEquals(12, grid.capacity());
        grid.ensureCapacity(100);
        assertEquals(100, grid.capacity());
        assertEquals(before, contents(grid));
        grid.insert(99, 1, 1);
        reader.setExcluded(98);
        assertEquals(1, reader.queryRadius(1, 1, 1, out));
        assertEquals(99, out[0]);
    }

    @Test
    void onlyRealGrowthEndsARunningPass() {
        PairCursor pairs = grid.newPairCursor();
        NeighborSweep sweep = grid.newNeighborSweep();
        pairs.start(10);
        sweep.start(10);
        grid.ensureCapacity(0);
        grid.ensureCapacity(COUNT);
        assertEquals(COUNT, grid.capacity());
        assertEquals(1, pairs.next(new int[1], new int[1]));
        assertTrue(sweep.next());
        grid.ensureCapacity(COUNT + 1);
        assertThrows(ConcurrentModificationException.class, () -> pairs.next(out, new int[64]));
        assertThrows(ConcurrentModificationException.class, () -> sweep.neighbors(out));
        assertThrows(ConcurrentModificationException.class, sweep::next);
    }

    @Test
    void aFilterThatGrowsTheGridEndsOnlyItsQuery() {
        reader.setFilter(id -> {
            grid.ensureCapacity(100);
            return true;
        });
        assertThrows(ConcurrentModificationException.class, () -> reader.queryRadius(0, 50, 100, out));
        assertEquals(COUNT, reader.queryRadius(0, 50, 100, out));
    }

    @Test
    void aReaderKeepsItsFiltersAndRayTest() {
        reader.setLayerMask(1);
        reader.setExcluded(0);
        reader.setRayTest((id, fraction) -> id == 4 ? 2 : fraction);
        grid.ensureCapacity(20);
        reader.setFilter(id -> id != 2); // This is set before the reader has noticed the growth.
        grid.ensureCapacity(40);
        assertArrayEquals(
                new int[] {4, 6},
                Arrays.stream(out, 0, reader.queryRadius(0, 50, 100, out))
                        .sorted()
                        .toArray());
        assertEquals(1, reader.queryRay(0, 50, 100, 50, 1, out, new float[COUNT], COUNT));
        assertEquals(6, out[0]);
    }

    @Test
    void aReaderKeepsItsOneWayLayers() {
        grid.moveBox(1, 0, 20, 20, 22);
        reader.setOneWay(2, 0, 1);
        grid.ensureCapacity(20);
        var hits = new CastHits(1);
        assertEquals(0, reader.castCircle(10, 10, 1, 0, 20, hits));
        assertEquals(1, reader.castCircle(10, 30, 1, 0, -20, hits));
    }

    @Test
    void cursorsKeepTheirMasksAndPartitions() {
        PairCursor pairs = grid.newPairCursor();
        NeighborSweep sweep = grid.newNeighborSweep();
        pairs.setLayerMasks(1, 1);
        sweep.setLayerMasks(1, 2);
        int pairCount = 0;
        List<Integer> subjects = new ArrayList<>();
        for (int share = 0; share < 2; share++) {
            pairs.setPartition(share, 2);
            sweep.setPartition(share, 2);
            grid.ensureCapacity(grid.capacity() + 1);
            pairs.start(25);
            pairCount += AnyGrid.drain(pairs, 100).size();
            for (sweep.start(25); sweep.next(); ) {
                subjects.add(sweep.id());
                assertEquals(sweep.id() == 0 ? 1 : 2, sweep.neighbors(out));
            }
        }
        assertEquals(3, pairCount);
        assertEquals(List.of(0, 2, 4, 6), subjects.stream().sorted().toList());
    }

    @Test
    void anOccupancyMeasuresTheGrownGrid() {
        Occupancy gauge = grid.newOccupancy();
        grid.ensureCapacity(100);
        for (int id = 0; id < 100; id++) {
            grid.insert(id, id % 10 * 10 + 5, id - id % 10 + 5);
        }
        assertEquals(100, gauge.measure().occupiedCells());
    }

    @Test
    void anOwnedGridFreesItsOldMemoryAndStillCloses() {
        var old = Internals.store(grid).memory;
        grid.ensureCapacity(100);
        assertThrows(IllegalStateException.class, old::checkAccess);
        grid.close();
        assertThrows(IllegalStateException.class, () -> reader.queryRadius(0, 0, 1, out));
        assertThrows(IllegalStateException.class, () -> grid.ensureCapacity(1000));
    }

    /** An arena that hands out slices of one block. */
    private record SlicingArena(SegmentAllocator slices, MemorySegment.Scope scope) implements Arena {
        @Override
        public MemorySegment allocate(long bytes, long alignment) {
            return slices.allocate(bytes, alignment);
        }

        @Override
        public void close() {}
    }

    @Test
    void failedGrowthChangesNothing() {
        try (var arena = Arena.ofConfined()) {
            var builder = AnyGrid.smallWorld(COUNT);
            MemorySegment block = arena.allocate(4 * builder.requiredBytes());
            var tight =
                    withRow(builder.build(new SlicingArena(SegmentAllocator.slicingAllocator(block), arena.scope())));
            PairCursor pairs = tight.newPairCursor();
            pairs.start(10);
            refuses(OutOfMemoryError.class, "arena has no room", () -> tight.ensureCapacity(100_000));
            refuses(IllegalArgumentException.class, "capacity is 134217729", () -> tight.ensureCapacity((1 << 27) + 1));
            refuses(IllegalArgumentException.class, "capacity is -1", () -> tight.ensureCapacity(-1));
            assertEquals(COUNT, tight.capacity());
            assertEquals(COUNT - 1, AnyGrid.drain(pairs, 100).size());
            tight.ensureCapacity(COUNT + 1);
            assertEquals(contents(grid), contents(tight));
        }
    }

    /** A grid with a view and contacts, which plays seeded ticks. */
    private static final class Game {
        final AnyGrid any;
        final PairCursor pairs;
        final InterestSet view = new InterestSet(200);
        final ContactSet contacts = new ContactSet(4000);

        Game(SpatialGrid grid) {
            any = new AnyGrid(grid);
            pairs = grid.newPairCursor();
        }

        void copyFrom(Game other) {
            any.grid.ensureCapacity(other.any.grid.capacity());
            any.grid.copyFrom(other.any.grid);
            view.copyFrom(other.view);
            contacts.copyFrom(other.contacts);
        }

        /** Returns the events of the tick. */
        List<String> play(int tick) {
            var random = new SplittableRandom(tick);
            for (int write = 0; write < 6; write++) {
                int id = random.nextInt(1 + 2 * tick);
                any.grid.ensureCapacity(id + 1);
                if (random.nextBoolean()) {
                    any.grid.remove(id);
                }
                if (random.nextInt(5) > 0) {
                    float[] at = AnyGrid.at(random.nextFloat(20), random.nextFloat(20), random.nextFloat(5));
                    any.insertBall(id, at, id % 3);
                    any.grid.setLayers(id, 1 + id % 2);
                }
            }
            any.interest(view, AnyGrid.at(10, 10, 2), 6, 8);
            pairs.updateContacts(contacts, 1);
            List<String> events = new ArrayList<>();
            list(events, view.enteredCount(), i -> "entered " + view.entered(i));
            list(events, view.leftCount(), i -> "left " + view.left(i));
            list(events, contacts.beganCount(), i -> "began " + contacts.beganFirst(i) + " " + contacts.beganSecond(i));
            list(events, contacts.endedCount(), i -> "ended " + contacts.endedFirst(i) + " " + contacts.endedSecond(i));
            return events;
        }

        private static void list(List<String> events, int count, IntFunction<String> event) {
            IntStream.range(0, count).mapToObj(event).forEach(events::add);
        }
    }

    @Test
    void eventsAreThoseOfALargeGridEvenAfterRollbacksOverGrowth() {
        Axis[] axes = {Axis.bounded(0, 20), Axis.wrapped(0, 20), Axis.unbounded()};
        for (int kind = 0; kind < 6; kind++) {
            try (var arena = Arena.ofConfined()) {
                var builder = AnyGrid.builder(2 + kind % 2, axes[kind % 3])
                        .cellSize(4)
                        .bodies()
                        .separate(2);
                var large = new Game(builder.capacity(200).build(arena));
                var growing = new Game(builder.capacity(1).build(arena));
                Game[] ring = new Game[4];
                Arrays.setAll(ring, slot -> new Game(builder.build(arena)));
                List<List<String>> expected = new ArrayList<>();
                for (int tick = 0; tick < 60; tick++) {
                    expected.add(large.play(tick));
                    int from = tick >= 3 && tick % 2 == 1 ? tick - 3 : tick;
                    if (from < tick) {
                        growing.copyFrom(ring[from % ring.length]);
                    }
                    for (int replayed = from; replayed <= tick; replayed++) {
                        ring[replayed % ring.length].copyFrom(growing);
                        assertEquals(expected.get(replayed), growing.play(replayed), "kind " + kind + ", tick " + tick);
                    }
                    Invariants.check(growing.any.grid);
                }
                assertEquals(contents(large.any.grid), contents(growing.any.grid));
                assertTrue(expected.stream().mapToInt(List::size).sum() > 200, "the game is too quiet");
            }
        }
    }

    @Test
    void aLargerSourceIsRefusedWithTheFix() {
        try (var small = AnyGrid.smallWorld(2).build()) {
            refuses(IllegalArgumentException.class, "ensureCapacity(8)", () -> small.copyFrom(grid));
        }
    }

    @Test
    void aFullInterestSetGrowsWithItsMembersAndEvents() {
        for (InterestSet view : List.of(new InterestSet(4), InterestSet.nearestFirst(4))) {
            withRow(grid);
            reader.updateInterest(view, 0, 50, 100, 100);
            view.ensureCapacity(16);
            view.ensureCapacity(1);
            assertEquals(List.of(4, 4), List.of(view.size(), view.enteredCount()));
            int gone = view.id(0);
            grid.remove(gone);
            reader.updateInterest(view, 0, 50, 100, 100);
            view.ensureCapacity(32);
            assertEquals(List.of(7, 4, 1), List.of(view.size(), view.enteredCount(), view.leftCount()));
            assertEquals(gone, view.left(0));
            assertFalse(view.overflowed());
        }
    }

    @Test
    void aFullContactSetGrowsWithItsMembersAndEvents() {
        PairCursor pairs = grid.newPairCursor();
        var set = new ContactSet(4);
        pairs.updateContacts(set, 10);
        set.ensureCapacity(16);
        set.ensureCapacity(1);
        assertEquals(List.of(4, 4), List.of(set.size(), set.beganCount()));
        pairs.updateContacts(set, 10);
        assertEquals(List.of(7, 3, 0), List.of(set.size(), set.beganCount(), set.endedCount()));
        assertFalse(set.overflowed());
    }

    @Test
    void setsCopyAnySourceWhoseMembersAndEventsFit() {
        PairCursor pairs = grid.newPairCursor();
        var view = new InterestSet(100);
        var contacts = new ContactSet(100);
        var savedView = new InterestSet(1);
        var savedContacts = new ContactSet(1);
        // The first round has too many members, and the second too many events.
        for (int round = 0; round < 2; round++) {
            reader.updateInterest(view, 0, 50, 100, 100);
            pairs.updateContacts(contacts, 10);
            refuses(IllegalArgumentException.class, "ensureCapacity(8)", () -> savedView.copyFrom(view));
            refuses(IllegalArgumentException.class, "ensureCapacity(7)", () -> savedContacts.copyFrom(contacts));
            grid.clear();
        }
        savedView.ensureCapacity(8);
        savedContacts.ensureCapacity(7);
        savedView.copyFrom(view);
        savedContacts.copyFrom(contacts);
        assertEquals(7, savedView.left(7));
        assertEquals(7, savedContacts.endedSecond(6));
    }
}
