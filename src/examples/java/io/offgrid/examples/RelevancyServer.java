package io.offgrid.examples;

import io.offgrid.Axis;
import io.offgrid.DoubleGrid3D;
import io.offgrid.DoubleReader3D;
import io.offgrid.IdTable;
import io.offgrid.InterestSet;
import io.offgrid.Kernels;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The tick of a server whose players are spread over ±30 million. It tells each client which entities to create and
 * destroy, within a budget. Entities are objects, and the grid grows with their number.
 */
public final class RelevancyServer implements AutoCloseable {
    static final double BORDER = 3e7;
    static final double ENTER = 48;

    /** Wider, so that an entity at the edge does not flicker. */
    static final double LEAVE = 56;

    /** The most entities that a client is told of. In a crowd, it gets the nearest. */
    static final int BUDGET = 24;

    private static final int MAX_PLAYERS = 20;
    private static final int MOBS_PER_PLAYER = 60;

    static class Entity {
        int id;
        double x;
        double y;
        double z;
    }

    static final class Player extends Entity {
        final InterestSet view = InterestSet.nearestFirst(BUDGET);
    }

    interface Network {
        void send(Player client, Entity entity, boolean isVisible);
    }

    final List<Player> players = new ArrayList<>();
    final List<Entity> mobs = new ArrayList<>();
    final DoubleGrid3D grid = DoubleGrid3D.builder(Axis.unbounded(), Axis.unbounded(), Axis.unbounded())
            .cellSize(ENTER)
            .capacity(16)
            .build();

    private final DoubleReader3D reader = grid.newReader();
    private final IdTable<Entity> entities = new IdTable<>();
    private final SplittableRandom random = new SplittableRandom(1);

    void tick(Network network) {
        play();
        for (Player player : players) {
            replicate(player, network);
        }
        entities.recycle(); // last, since the events name entities that are gone
    }

    private void spawn(Entity entity) {
        entity.id = entities.add(entity);
        grid.ensureCapacity(entity.id + 1);
        grid.insert(entity.id, entity.x, entity.y, entity.z);
    }

    private void despawn(Entity entity) {
        grid.remove(entity.id);
        entities.remove(entity.id);
    }

    private void replicate(Player player, Network network) {
        InterestSet view = player.view;
        reader.setExcluded(player.id);
        reader.updateInterest(view, player.x, player.y, player.z, ENTER, LEAVE);
        for (int i = 0; i < view.leftCount(); i++) {
            network.send(player, entities.get(view.left(i)), false);
        }
        for (int i = 0; i < view.enteredCount(); i++) {
            network.send(player, entities.get(view.entered(i)), true);
        }
    }

    /** Stands in for the game: players join, quit and teleport to each other, mobs come and go, and everyone walks. */
    private void play() {
        if (players.size() < MAX_PLAYERS) {
            join();
        } else if (random.nextInt(10) == 0) {
            despawn(players.remove(random.nextInt(players.size())));
        } else if (random.nextInt(20) == 0) {
            placeNear(anyPlayer(), anyPlayer());
        }
        for (int i = 0; i < 10 && !mobs.isEmpty(); i++) {
            despawn(mobs.remove(random.nextInt(mobs.size())));
        }
        while (mobs.size() < MOBS_PER_PLAYER * players.size()) {
            var mob = new Entity();
            placeNear(mob, anyPlayer());
            spawn(mob);
            mobs.add(mob);
        }
        players.forEach(this::walk);
        mobs.forEach(this::walk);
    }

    private void join() {
        var player = new Player();
        player.x = random.nextDouble(-BORDER, BORDER);
        player.y = 64;
        player.z = random.nextDouble(-BORDER, BORDER);
        spawn(player);
        players.add(player);
    }

    private Player anyPlayer() {
        return players.get(random.nextInt(players.size()));
    }

    private void placeNear(Entity entity, Player player) {
        entity.x = player.x + random.nextDouble(-LEAVE, LEAVE);
        entity.y = player.y + random.nextDouble(-8, 8);
        entity.z = player.z + random.nextDouble(-LEAVE, LEAVE);
    }

    private void walk(Entity entity) {
        entity.x += random.nextDouble(-1, 1);
        entity.z += random.nextDouble(-1, 1);
        grid.move(entity.id, entity.x, entity.y, entity.z);
    }

    @Override
    public void close() {
        grid.close();
    }

    public static void main(String[] args) {
        Kernels.warmUp();
        int[] messages = new int[2];
        Network counter = (client, entity, isVisible) -> messages[isVisible ? 0 : 1]++;
        try (var server = new RelevancyServer()) {
            for (int tick = 0; tick < 600; tick++) {
                server.tick(counter);
            }
        }
        System.out.println("600 ticks: " + messages[0] + " creates and " + messages[1] + " destroys sent");
    }
}
