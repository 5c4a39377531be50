package io.offgrid.internal.query;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.offgrid.Internals;
import io.offgrid.SpatialGrid2D;
import io.offgrid.internal.store.Entries;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InterestStateTest {
    private final InterestState members = new InterestState(8, false);

    private void admit(Entries entries, int... ids) {
        System.arraycopy(ids, 0, members.arriving, 0, ids.length);
        members.commit(0, ids.length, false, entries);
    }

    private List<Integer> ids() {
        return IntStream.range(0, members.size()).mapToObj(members::id).toList();
    }

    @Test
    void whatARaceOrAClosedGridDeliversLeavesASoundSet() {
        Entries entries;
        try (var grid = new SpatialGrid2D(10, 10, 1, 10)) {
            entries = Internals.store(grid).entries;
            admit(entries, 3, 3, 5);
            assertEquals(List.of(3, 5), ids());
            admit(entries, 3, 5);
            assertEquals(List.of(3, 5), ids());
            assertThrows(ConcurrentModificationException.class, () -> admit(entries, -1, 4));
            assertEquals(List.of(3, 5), ids());
        }
        assertThrows(IllegalStateException.class, () -> admit(entries, 1));
        assertEquals(List.of(3, 5), ids());
        assertEquals(0, members.enteredCount());
    }
}
