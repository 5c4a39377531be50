package io.offgrid;

import static io.offgrid.AnyGrid.at;
import static io.offgrid.ContactChecks.began;
import static io.offgrid.ContactChecks.ended;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** The events of contact and interest sets, in 2D and 3D and in both layouts. */
@ParameterizedClass
@CsvSource({"2, false", "2, true", "3, false", "3, true"})
class EventsTest {
    private static final float INFINITY = Float.POSITIVE_INFINITY;

    @AutoClose
    private final Arena arena = Arena.ofConfined();

    private final int dimensions;
    private final boolean packed;
    private AnyGrid any;
    private PairCursor pairs;

    EventsTest(int dimensions, boolean packed) {
        this.dimensions = dimensions;
        this.packed = packed;
    }

    @BeforeEach
    void build() {
        any = newGrid(20, 10);
        pairs = any.grid.newPairCursor();
    }

    private AnyGrid newGrid(int capacity, float cellSize) {
        return new AnyGrid(AnyGrid.builder(dimensions, Axis.unbounded())
                .capacity(capacity)
                .cellSize(cellSize)
                .bodies()
                .build(arena));
    }

    private void moveTo(AnyGrid other) {
        other.grid.copyEntriesFrom(any.grid);
        any = other;
        pairs = any.grid.newPairCursor();
    }

    private void settle() {
        if (packed) {
            any.grid.pack();
        }
    }

    /** Those that ended, and those that began. */
    private String touch(ContactSet set) {
        settle();
        pairs.updateContacts(set, 0);
        return ended(set) + " " + began(set);
    }

    private String look(InterestSet set, float enter, float leave) {
        settle();
        any.interest(set, at(0), enter, leave);
        return events(set);
    }

    /** Those that left, and those that entered. */
    private static String events(InterestSet set) {
        return IntStream.range(0, set.leftCount()).mapToObj(set::left).toList() + " "
                + IntStream.range(0, set.enteredCount()).mapToObj(set::entered).toList();
    }

    @Test
    void aContactDoesNotSurviveARecycledId() {
        var set = new ContactSet(1);
        any.insertBall(1, at(0), 1);
        any.insertBall(2, at(2), 1);
        assertEquals("[] [[1, 2]]", touch(set));
        assertEquals("[] []", touch(set));
        any.grid.remove(2);
        any.insertBall(2, at(2), 1);
        assertEquals("[[1, 2]] [[1, 2]]", touch(set));
        set.clear();
        assertEquals(0, set.size() + set.beganCount() + set.endedCount());
        assertEquals("[] [[1, 2]]", touch(set));
    }

    @Test
    void aFullContactSetKeepsItsPairAndLosesNoEnd() {
        var set = new ContactSet(1);
        any.insert(18, at(50));
        any.insert(19, at(50));
        assertEquals("[] [[18, 19]]", touch(set));
        IntStream.range(0, 18).forEach(id -> any.insert(id, at(0)));
        assertEquals("[] []", touch(set));
        assertTrue(set.overflowed());
        any.move(19, at(60));
        assertEquals("[[18, 19]] [[0, 1]]", touch(set));
    }

    @Test
    void aRecycledPairWaitsItsTurnInAFullContactSet() {
        var set = new ContactSet(1);
        any.insert(18, at(50));
        any.insert(19, at(50));
        for (int recycled : new int[] {18, 19}) {
            // A crowd of 18 has more pairs than an update can hold at once, so it is trimmed on the way.
            for (int crowd : new int[] {2, 18}) {
                set.clear();
                assertEquals("[] [[18, 19]]", touch(set));
                IntStream.range(0, crowd).forEach(id -> any.insert(id, at(0)));
                any.grid.remove(recycled);
                any.insert(recycled, at(50));
                assertEquals("[[18, 19]] [[0, 1]]", touch(set));
                assertTrue(set.overflowed());
                IntStream.range(0, crowd).forEach(any.grid::remove);
            }
        }
    }

    @Test
    void aContactEndsTheWayAroundThatItBegan() {
        var set = new ContactSet(4);
        any.insert(1, at(0));
        any.insert(2, at(0));
        any.grid.setLayers(2, 3);
        pairs.setLayerMasks(2, 1);
        assertEquals("[] [[2, 1]]", touch(set));
        any.grid.setLayers(1, 3);
        assertEquals("[] []", touch(set));
        any.grid.setLayers(1, 4);
        assertEquals("[[2, 1]] []", touch(set));
    }

    @Test
    void contactsIgnoreThePartitionAndLeaveItSet() {
        var set = new ContactSet(200);
        IntStream.range(0, 20).forEach(id -> any.insert(id, at(0)));
        pairs.setPartition(0, 100);
        touch(set);
        assertEquals(190, set.size());
        pairs.start(0);
        assertEquals(List.of(), AnyGrid.drain(pairs, 10));
    }

    @Test
    void aFullNearestFirstViewAdmitsANearNewcomer() {
        var view = InterestSet.nearestFirst(4);
        IntStream.range(0, 4).forEach(id -> any.insert(id, at(id == 2 ? 91 : 90)));
        assertEquals("[] [0, 1, 2, 3]", look(view, 100, 110));
        assertFalse(view.overflowed());
        any.insert(9, at(81));
        assertEquals("[] []", look(view, 100, 110), "nearer by the margin and no more");
        assertTrue(view.overflowed());
        any.move(9, at(1));
        assertEquals("[2] [9]", look(view, 100, 110));
        assertEquals("[] []", look(view, 100, 110));
        any.move(2, at(89));
        assertEquals("[0] [2]", look(view, INFINITY, INFINITY));
    }

    @Test
    void aFilterThatThrowsLeavesANearestFirstViewAsItWas() {
        var view = InterestSet.nearestFirst(1);
        any.insert(0, at(90));
        look(view, 100, 100);
        any.insert(1, at(1));
        any.reader.setFilter(id -> Math.floorMod(7, 1 - id) == 0);
        assertThrows(ArithmeticException.class, () -> look(view, 100, 100));
        any.reader.resetFilters();
        assertEquals("[0] [1]", look(view, 100, 100));
    }

    @Test
    void anUpdateWhoseFilterThrowsPartWayChangesNothingAndLeavesTheReaderSound() {
        int count = 2000;
        any = newGrid(count, 10);
        IntStream.range(0, count).forEach(id -> any.insert(id, at(id)));
        for (var view : List.of(new InterestSet(count), InterestSet.nearestFirst(count))) {
            for (int passes : new int[] {0, 1, 700, 1499}) {
                view.clear();
                any.interest(view, at(1900), 300, 300);
                String before = look(view, 100, 100);
                int[] calls = {0};
                any.reader.setFilter(id -> {
                    if (calls[0]++ == passes) {
                        throw new ArithmeticException();
                    }
                    return true;
                });
                assertThrows(ArithmeticException.class, () -> any.interest(view, at(1000), 800, 800));
                assertEquals(before, events(view));
                assertEquals(101, view.size());

                any.reader.resetFilters();
                assertEquals(21, any.radius(at(500), 10, new int[count]));
                any.interest(view, at(550), 500, 500);
                assertEquals(ids(0, 49) + " " + ids(101, 1050), events(view));
            }
        }
    }

    private static List<Integer> ids(int first, int last) {
        return IntStream.rangeClosed(first, last).boxed().toList();
    }

    @Test
    void growthRespawnsNothingAndMissesNoChangeOfOwner() {
        var view = new InterestSet(8);
        var set = new ContactSet(8);
        for (int id = 0; id < 3; id++) {
            any.grid.remove(id);
            any.insertBall(id, at(2f * id), 1);
        }
        look(view, 10, 12);
        touch(set);
        moveTo(newGrid(1000, 3));
        assertEquals("[] []", look(view, 10, 12));
        assertEquals("[] []", touch(set));

        any.grid.remove(2);
        moveTo(newGrid(3, 50));
        any.insertBall(2, at(4), 1);
        any.grid.remove(0); // the first removal in either grid, like the one that the sets have seen
        any.insertBall(0, at(0), 1);
        assertEquals("[0, 2] [0, 2]", look(view, 10, 12));
        assertEquals("[[0, 1], [1, 2]] [[0, 1], [1, 2]]", touch(set));

        any.grid.remove(2);
        moveTo(newGrid(2, 1));
        assertEquals("[2] []", look(view, 10, 12));
        assertEquals("[[1, 2]] []", touch(set));
    }

    @Test
    void anUpdateKeepsTheWallsAndGivesNoEvents() {
        var view = new InterestSet(8);
        var set = new ContactSet(8);
        float[][] units = new float[dimensions][2];
        any.insertBox(7, at(1, -5, -5), at(2, 5, 5));
        units[0][1] = 1;
        for (int frame = 0; frame < 3; frame++) {
            any.grid.update(Columns.points(units), 2);
            assertEquals(frame == 0 ? "[] [0, 1, 7]" : "[] []", look(view, 10, 12));
            assertEquals(frame == 0 ? "[] [[1, 7]]" : "[] []", touch(set));
        }
    }

    @Test
    void aCopyOfAnInterestSetHasItsMembersAndEventsAndGoesOnLikeIt() {
        try (var world = new SpatialGrid2D(100, 100, 10, 8)) {
            var eyes = world.newReader();
            var set = new InterestSet(4);
            world.insert(3, 0, 0);
            eyes.updateInterest(set, 0, 0, 5, 5);
            world.remove(3);
            world.remove(5);
            world.insert(5, 0, 0);
            eyes.updateInterest(set, 0, 0, 5, 5);
            var copy = new InterestSet(4);
            copy.copyFrom(set);
            assertEquals(5, copy.entered(0));
            assertEquals(3, copy.left(0));
            eyes.updateInterest(copy, 0, 0, 5, 5);
            assertEquals(1, copy.size());
            assertEquals(0, copy.enteredCount() + copy.leftCount());
        }
    }

    @Test
    void aDisplacedMemberIsAnOverflowOnlyWithinTheEnterRadius() {
        for (float member : new float[] {4, 5.5f}) {
            try (var world = new SpatialGrid2D(100, 100, 10, 8)) {
                var eyes = world.newReader();
                var set = InterestSet.nearestFirst(1);
                world.insert(0, 4, 0);
                eyes.updateInterest(set, 0, 0, 5, 6);
                world.move(0, member, 0);
                world.insert(1, 1, 0);
                eyes.updateInterest(set, 0, 0, 5, 6);
                assertEquals(1, set.entered(0));
                assertEquals(member <= 5, set.overflowed());
            }
        }
    }
}
