package io.offgrid.examples;

import static io.offgrid.examples.RelevancyServer.BUDGET;
import static io.offgrid.examples.RelevancyServer.ENTER;
import static io.offgrid.examples.RelevancyServer.LEAVE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.examples.RelevancyServer.Entity;
import io.offgrid.examples.RelevancyServer.Player;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("any-kernel")
class RelevancyServerTest {
    @Test
    void messagesAloneGiveEachClientTheViewThatBruteForceDoes() {
        Map<Player, Set<Entity>> mirrors = new HashMap<>();
        Map<Player, Set<Entity>> expected = new HashMap<>();
        Set<Entity> everAlive = new HashSet<>();
        Set<Integer> viewSizes = new HashSet<>();
        try (var server = new RelevancyServer()) {
            int firstCapacity = server.grid.capacity();
            for (int tick = 0; tick < 300; tick++) {
                server.tick((client, entity, isVisible) -> {
                    mirrors.putIfAbsent(client, new HashSet<>());
                    Set<Entity> mirror = mirrors.get(client);
                    assertTrue(isVisible ? mirror.add(entity) : mirror.remove(entity), "a message changes the view");
                });
                List<Entity> alive = new ArrayList<>(server.mobs);
                alive.addAll(server.players);
                everAlive.addAll(alive);
                assertEquals(alive.size(), server.grid.size());
                for (Player player : server.players) {
                    Set<Entity> view = nextView(player, expected.getOrDefault(player, Set.of()), alive);
                    assertEquals(view, mirrors.getOrDefault(player, Set.of()), "tick " + tick);
                    expected.put(player, view);
                    viewSizes.add(view.size());
                }
            }
            assertTrue(server.grid.capacity() > firstCapacity, "the grid grew");
            assertTrue(server.grid.capacity() < everAlive.size(), "ids were recycled");
            assertTrue(viewSizes.contains(BUDGET) && viewSizes.size() > 1, "some clients are in a crowd, and some not");
            assertTrue(server.players.stream().anyMatch(player -> player.x < -2e7));
            assertTrue(server.players.stream().anyMatch(player -> player.x > 2e7));
        }
    }

    /** The rules of a nearest-first set, applied to every entity. */
    private static Set<Entity> nextView(Player player, Set<Entity> last, List<Entity> alive) {
        Comparator<Entity> byDistance = Comparator.comparingDouble(entity -> distance(player, entity));
        List<Entity> members = new ArrayList<>();
        List<Entity> newcomers = new ArrayList<>();
        for (Entity entity : alive) {
            double distance = distance(player, entity);
            if (distance <= LEAVE && last.contains(entity)) {
                members.add(entity);
            } else if (distance <= ENTER && entity.id != player.id) {
                newcomers.add(entity);
            }
        }
        newcomers.sort(byDistance);
        for (Entity newcomer : newcomers) {
            members.sort(byDistance);
            if (members.size() < BUDGET) {
                members.add(newcomer);
            } else if (distance(player, members.getLast()) - distance(player, newcomer) > LEAVE - ENTER) {
                members.set(BUDGET - 1, newcomer);
            }
        }
        return new HashSet<>(members);
    }

    private static double distance(Entity from, Entity to) {
        double dx = to.x - from.x;
        double dy = to.y - from.y;
        double dz = to.z - from.z;
        return Math.sqrt(dx * dx + dy * dy + dz * dz);
    }
}
