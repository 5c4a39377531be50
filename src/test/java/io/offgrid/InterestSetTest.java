package io.offgrid;

import static io.offgrid.support.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.support.AnyGrid;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** The events of an interest set, in 2D and 3D and in both layouts. */
@ParameterizedClass
@CsvSource({"2, false", "2, true", "3, false", "3, true"})
class InterestSetTest extends EventFixture {
    private static final float INFINITY = Float.POSITIVE_INFINITY;

    private final boolean isPacked;

    InterestSetTest(int dimensions, boolean packed) {
        super(dimensions, packed);
        isPacked = packed;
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

    @Test
    void anIdThatIsRecycledInACopyLeavesAndEnters() {
        try (var grid = AnyGrid.smallWorld(1).build();
                var copy = AnyGrid.smallWorld(1).build()) {
            grid.remove(0);
            grid.insert(0, 5, 5);
            var set = new InterestSet(1);
            grid.newReader().updateInterest(set, 5, 5, 1, 1);
            copy.copyFrom(grid);
            copy.remove(0);
            copy.insert(0, 5, 5);
            copy.newReader().updateInterest(set, 5, 5, 1, 1);
            assertArrayEquals(new int[] {1, 1}, new int[] {set.leftCount(), set.enteredCount()});
        }
    }

    /**
     * A view of about 200 has few events in most frames and many in some. Meanwhile ids are recycled, the grid and the
     * view are rolled back apart or together, and the view is updated from the grid or from a copy.
     */
    @Test
    void aLargeViewFollowsRecycledIdsThroughRollbacksAndCopies() {
        int count = 400;
        var random = new SplittableRandom(7);
        AnyGrid world = newGrid(count, 10);
        AnyGrid saved = newGrid(count, 10);
        IntStream.range(0, count).forEach(id -> world.insert(id, at(placeOf(id))));
        saved.grid.copyFrom(world.grid);
        var view = new InterestSet(count);
        var savedView = new InterestSet(count);

        // The oracle numbers each owner of an id. A view holds the owner that it sees, or 0.
        int[] owners = IntStream.rangeClosed(1, count).toArray();
        int[] savedOwners = owners.clone();
        int[] seen = new int[count];
        int[] savedSeen = seen.clone();
        for (int frame = 0, center = 200; frame < 1500; frame++) {
            switch (random.nextInt(12)) {
                case 0, 1, 2 -> {
                    int id = random.nextInt(count);
                    world.grid.remove(id);
                    world.insert(id, at(placeOf(id)));
                    owners[id] = count + 1 + frame;
                }
                case 3 -> {
                    saved.grid.copyFrom(world.grid);
                    savedOwners = owners.clone();
                }
                case 4 -> {
                    world.grid.copyFrom(saved.grid);
                    owners = savedOwners.clone();
                }
                case 5 -> {
                    savedView.copyFrom(view);
                    savedSeen = seen.clone();
                }
                case 6 -> {
                    view.copyFrom(savedView);
                    seen = savedSeen.clone();
                }
                case 7 -> center = random.nextInt(count);
                default -> center += random.nextInt(-5, 6);
            }
            if (random.nextInt(4) == 0) {
                continue;
            }
            boolean readsCopy = random.nextInt(5) == 0;
            any = readsCopy ? saved : world;
            if (isPacked) {
                any.grid.pack();
            }
            any.interest(view, at(center), 100, 102);

            int[] current = readsCopy ? savedOwners : owners;
            List<Integer> left = new ArrayList<>();
            List<Integer> entered = new ArrayList<>();
            List<Integer> members = new ArrayList<>();
            for (int id = 0; id < count; id++) {
                int distance = Math.abs(placeOf(id) - center);
                if (seen[id] != 0 && (seen[id] != current[id] || distance > 102)) {
                    left.add(id);
                    seen[id] = 0;
                }
                if (seen[id] == 0 && distance <= 100) {
                    entered.add(id);
                    seen[id] = current[id];
                }
                if (seen[id] != 0) {
                    members.add(id);
                }
            }
            assertEquals(left + " " + entered, events(view), "in frame " + frame);
            assertEquals(
                    members, IntStream.range(0, view.size()).mapToObj(view::id).toList());
        }
    }

    /** Scatters 400 ids along a line, so that events fall all over a view's list. */
    private static int placeOf(int id) {
        return id * 147 % 400;
    }

    /** A reader stamps the members that it has met, and its stamps come around again. */
    @Test
    void anEntryEntersAgainAfterAnyNumberOfUpdates() {
        try (var grid = AnyGrid.smallWorld(2).build()) {
            grid.insert(0, 5, 5);
            var reader = grid.newReader();
            var set = new InterestSet(2);
            for (int away = 1; away < 140; away++) {
                reader.updateInterest(set, 5, 5, 1, 1);
                assertEquals(1, set.enteredCount(), "after " + away + " updates");
                reader.updateInterest(set, 5, 5, 1, 1);
                assertEquals(0, set.enteredCount());
                IntStream.range(0, away).forEach(update -> reader.updateInterest(set, 50, 50, 1, 1));
            }
        }
    }
}
