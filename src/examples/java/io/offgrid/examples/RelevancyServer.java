package io.offgrid.examples;

import io.offgrid.Axis;
import io.offgrid.GridReader2D;
import io.offgrid.InterestSet;
import io.offgrid.Kernels;
import io.offgrid.SpatialGrid2D;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A server that tells each client which entities to create and destroy, within a budget. Client c plays entity c. */
public final class RelevancyServer implements AutoCloseable {
    static final int ENTITIES = 5000;
    static final int CLIENTS = 20;
    static final float ENTER = 80;
    /** Wider, so that an entity at the edge does not flicker. */
    static final float LEAVE = 100;

    /** The most entities that a client is told of. In a crowd, it gets the nearest. */
    static final int BUDGET = 24;

    private static final float SIDE = 2000;

    interface Network {
        void send(int client, int entity, boolean isVisible);
    }

    final SpatialGrid2D grid = SpatialGrid2D.builder(Axis.bounded(0, SIDE), Axis.bounded(0, SIDE))
            .capacity(ENTITIES)
            .cellSize(ENTER)
            .build();

    private final GridReader2D reader = grid.newReader();
    private final InterestSet[] views = new InterestSet[CLIENTS];
    private final SplittableRandom random = new SplittableRandom(1);

    RelevancyServer() {
        Arrays.setAll(views, client -> InterestSet.nearestFirst(BUDGET));
        for (int id = 0; id < ENTITIES; id++) {
            spawn(id);
        }
    }

    private void spawn(int id) {
        grid.insert(id, random.nextFloat(SIDE), random.nextFloat(SIDE));
    }

    void tick(Network network) {
        for (int id = 0; id < ENTITIES; id++) {
            grid.move(id, grid.x(id) + random.nextFloat(-4, 4), grid.y(id) + random.nextFloat(-4, 4));
        }
        int recycled = random.nextInt(CLIENTS, ENTITIES);
        grid.remove(recycled);
        spawn(recycled);
        for (int client = 0; client < CLIENTS; client++) {
            replicate(client, network);
        }
    }

    private void replicate(int client, Network network) {
        InterestSet view = views[client];
        reader.setExcluded(client);
        reader.updateInterest(view, grid.x(client), grid.y(client), ENTER, LEAVE);
        for (int i = 0; i < view.leftCount(); i++) { // first, since a recycled id both leaves and enters
            network.send(client, view.left(i), false);
        }
        for (int i = 0; i < view.enteredCount(); i++) {
            network.send(client, view.entered(i), true);
        }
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
