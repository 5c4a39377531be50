package io.offgrid;

import static io.offgrid.support.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.support.AnyGrid;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** The events of a contact set, in 2D and 3D and in both layouts. */
@ParameterizedClass
@CsvSource({"2, false", "2, true", "3, false", "3, true"})
class ContactSetTest extends EventFixture {
    ContactSetTest(int dimensions, boolean packed) {
        super(dimensions, packed);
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
}
