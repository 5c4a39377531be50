package io.offgrid;

import static io.offgrid.support.AnyGrid.at;
import static io.offgrid.support.ContactChecks.began;
import static io.offgrid.support.ContactChecks.ended;

import io.offgrid.support.AnyGrid;
import java.lang.foreign.Arena;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** A small grid of bodies, and the events of the sets that watch it, as text. */
abstract class EventFixture {
    @AutoClose
    private final Arena arena = Arena.ofConfined();

    final int dimensions;
    private final boolean packed;
    AnyGrid any;
    PairCursor pairs;

    EventFixture(int dimensions, boolean packed) {
        this.dimensions = dimensions;
        this.packed = packed;
    }

    @BeforeEach
    void build() {
        any = newGrid(20, 10);
        pairs = any.grid.newPairCursor();
    }

    AnyGrid newGrid(int capacity, float cellSize) {
        return new AnyGrid(AnyGrid.builder(dimensions, Axis.unbounded())
                .capacity(capacity)
                .cellSize(cellSize)
                .bodies()
                .build(arena));
    }

    private void settle() {
        if (packed) {
            any.grid.pack();
        }
    }

    /** Those that ended, and those that began. */
    String touch(ContactSet set) {
        settle();
        pairs.updateContacts(set, 0);
        return ended(set) + " " + began(set);
    }

    String look(InterestSet set, float enter, float leave) {
        settle();
        any.interest(set, at(0), enter, leave);
        return events(set);
    }

    /** Those that left, and those that entered. */
    static String events(InterestSet set) {
        return IntStream.range(0, set.leftCount()).mapToObj(set::left).toList() + " "
                + IntStream.range(0, set.enteredCount()).mapToObj(set::entered).toList();
    }
}
