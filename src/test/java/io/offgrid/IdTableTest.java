package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

@Tag("any-kernel")
class IdTableTest {
    private final IdTable<String> table = new IdTable<>();

    @Test
    void idsAreDenseAndNameTheirOwnersUntilRecycled() {
        var random = new SplittableRandom(1);
        Map<Integer, String> owners = new HashMap<>();
        List<Integer> live = new ArrayList<>();
        List<Integer> removed = new ArrayList<>();
        int mostOwners = 0;
        for (int step = 0; step < 5000; step++) {
            int choice = random.nextInt(100);
            if (choice < 52 || live.isEmpty()) {
                String owner = "owner " + step;
                int id = table.add(owner);
                assertNull(owners.put(id, owner), "an id in use was given out");
                live.add(id);
                mostOwners = Math.max(mostOwners, owners.size());
                assertTrue(id >= 0 && id < mostOwners, "the ids have a gap");
            } else if (choice < 95) {
                int id = live.remove(/* index */ random.nextInt(live.size()));
                table.remove(id);
                assertEquals(owners.get(id), table.get(id));
                removed.add(id);
            } else {
                owners.forEach((id, owner) -> assertEquals(owner, table.get(id)));
                table.recycle();
                for (int id : removed) {
                    owners.remove(id);
                    assertThrows(IllegalStateException.class, () -> table.get(id));
                }
                removed.clear();
            }
            assertEquals(live.size(), table.size());
        }
    }

    @Test
    void misuseIsRefusedAndLosesNothing() {
        int wolf = table.add("wolf");
        int sheep = table.add("sheep");
        table.remove(wolf);
        refuses(NullPointerException.class, "owner is null", () -> table.add(null));
        for (int id : new int[] {-1, 2, 16, Integer.MAX_VALUE}) {
            refuses(IndexOutOfBoundsException.class, "id is " + id, () -> table.get(id));
            refuses(IndexOutOfBoundsException.class, "id is " + id, () -> table.remove(id));
        }
        refuses(IllegalStateException.class, "id 0 was already removed", () -> table.remove(wolf));
        table.recycle();
        refuses(IllegalStateException.class, "id 0 was already removed", () -> table.remove(wolf));
        refuses(IllegalStateException.class, "id 0 was removed and recycled", () -> table.get(wolf));
        assertEquals(1, table.size());
        assertEquals("sheep", table.get(sheep));
        assertEquals(wolf, table.add("cub"));
        assertEquals(2, table.add("lamb"));
    }

    @Test
    void aLeaveEventNamesTheEntityThatLeft() {
        try (var grid = new SpatialGrid2D(800, 600, 16, 1)) {
            GridReader2D reader = grid.newReader();
            var view = new InterestSet(4);
            int wolf = table.add("wolf");
            grid.insert(wolf, 10, 10);
            reader.updateInterest(view, 0, 0, 50, 50);
            grid.remove(wolf);
            table.remove(wolf);
            int sheep = table.add("sheep");
            grid.ensureCapacity(sheep + 1);
            grid.insert(sheep, 700, 500);
            reader.updateInterest(view, 0, 0, 50, 50);
            assertEquals(1, view.leftCount());
            assertEquals("wolf", table.get(view.left(0)));
            assertFalse(view.contains(sheep));
        }
    }

    private static void refuses(Class<? extends Throwable> type, String start, Executable call) {
        String message = assertThrows(type, call).getMessage();
        assertTrue(message.startsWith(start) && message.contains("; "), message);
    }
}
