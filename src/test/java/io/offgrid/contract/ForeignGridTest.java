package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.offgrid.ContactSet;
import io.offgrid.InterestSet;
import io.offgrid.support.AnyGrid;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An id means another entity in an unrelated grid, so a set must not carry its members over to one. */
class ForeignGridTest {
    @Test
    void aSetWithMembersIsRefusedByAnUnrelatedGridAndLosesNothing() {
        try (var home = new AnyGrid(AnyGrid.smallWorld(2).build());
                var copy = new AnyGrid(AnyGrid.smallWorld(2).build());
                var dungeon = new AnyGrid(AnyGrid.smallWorld(2).build())) {
            float[] here = {5, 5};
            for (AnyGrid any : List.of(home, dungeon)) {
                any.insert(0, here);
                any.insert(1, here);
            }
            copy.grid.copyFrom(home.grid);
            var view = new InterestSet(2);
            var contacts = new ContactSet(1);
            for (AnyGrid any : List.of(copy, home)) {
                any.interest(view, here, 1, 1);
                any.grid.newPairCursor().updateContacts(contacts, 0);
            }
            assertThrows(IllegalArgumentException.class, () -> dungeon.interest(view, here, 1, 1));
            assertThrows(
                    IllegalArgumentException.class,
                    () -> dungeon.grid.newPairCursor().updateContacts(contacts, 0));
            assertEquals(List.of(2, 1), List.of(view.size(), contacts.size()));
            view.clear();
            dungeon.interest(view, here, 1, 1);
            assertEquals(2, view.enteredCount());
        }
    }
}
