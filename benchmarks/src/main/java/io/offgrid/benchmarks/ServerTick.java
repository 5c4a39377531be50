package io.offgrid.benchmarks;

import io.offgrid.Axis;
import io.offgrid.DoubleGrid3D;
import io.offgrid.SpatialGrid3D;
import java.util.SplittableRandom;

/** A block game's tick: each entity moves and then looks around, one after another, so nothing can be sorted first. */
final class ServerTick implements Frame {
    static final int COUNT = 10_000;
    private static final int PLAYERS = 200;
    private static final int PLAYER = 1, MOB = 2, ITEM = 4, ARROW = 8, ALL = 15;

    /** Slower searches come once in this many ticks. It divides the period of a world. */
    private static final int TICKS_APART = 8;

    private final World world;
    private final ServerIndex index;
    private final double[] x = new double[COUNT], y = new double[COUNT], z = new double[COUNT];
    private final double[] speedX = new double[COUNT], speedZ = new double[COUNT];
    private final int[] kinds = new int[COUNT], hits = new int[1024];
    private int tick;

    /**
     * The players live within a spread of the origin, and the other entities around them. The world only weighs the
     * hits.
     */
    ServerTick(World world, double spread, ServerIndex index) {
        this.world = world;
        this.index = index;
        var random = new SplittableRandom(1);
        for (int id = 0; id < COUNT; id++) {
            int player = random.nextInt(PLAYERS), roll = random.nextInt(10);
            int kind = id < PLAYERS ? PLAYER : roll < 6 ? MOB : roll < 9 ? ITEM : ARROW;
            double around = kind == MOB ? 48 : 8;
            double speed = kind == ARROW ? 1.5 : kind == ITEM || (kind == MOB && random.nextBoolean()) ? 0 : 0.3;
            kinds[id] = kind;
            x[id] = kind == PLAYER ? draw(random, spread) : x[player] + draw(random, around);
            y[id] = 70 + draw(random, 6);
            z[id] = kind == PLAYER ? draw(random, spread) : z[player] + draw(random, around);
            speedX[id] = draw(random, speed);
            speedZ[id] = draw(random, speed);
            index.add(id, x[id], y[id], z[id], kind);
        }
    }

    /** A multiple of 1/16, so that near the origin float and double give the same answers. */
    private static double draw(SplittableRandom random, double limit) {
        return Math.rint(16 * limit * random.nextDouble(-1, 1)) / 16;
    }

    @Override
    public double run() {
        int direction = tick / (2 * TICKS_APART) % 2 == 0 ? 1 : -1;
        long sum = 0;
        for (int id = 0; id < COUNT; id++) {
            if (speedX[id] != 0 || speedZ[id] != 0) {
                x[id] += direction * speedX[id];
                z[id] += direction * speedZ[id];
                index.move(id, x[id], y[id], z[id]);
            }
            sum += lookAround(id, (id + tick) % TICKS_APART == 0);
        }
        tick++;
        return (double) sum;
    }

    private long lookAround(int id, boolean isDue) {
        return switch (kinds[id]) {
            case PLAYER -> look(id, 1.5, ITEM) + look(id, 48, ALL);
            case MOB -> look(id, 1.5, ITEM) + (isDue ? look(id, 32, PLAYER) : 0);
            case ITEM -> isDue ? look(id, 1, ITEM) : 0;
            default -> look(id, 4, ALL);
        };
    }

    private long look(int id, double radius, int mask) {
        return world.use(hits, index.within(x[id], y[id], z[id], radius, mask, hits));
    }

    static ServerIndex inFloat(boolean separates) {
        Axis open = Axis.unbounded();
        var builder = SpatialGrid3D.builder(open, open, open).cellSize(16).capacity(COUNT);
        var grid = (separates ? builder.separate(ITEM).separate(PLAYER) : builder).build();
        var reader = grid.newReader();
        return new ServerIndex() {
            @Override
            public void add(int id, double x, double y, double z, int layer) {
                grid.insert(id, (float) x, (float) y, (float) z);
                grid.setLayers(id, layer);
            }

            @Override
            public void move(int id, double x, double y, double z) {
                grid.move(id, (float) x, (float) y, (float) z);
            }

            @Override
            public int within(double x, double y, double z, double radius, int mask, int[] out) {
                reader.setLayerMask(mask);
                return reader.queryRadius((float) x, (float) y, (float) z, (float) radius, out);
            }
        };
    }

    static ServerIndex inDouble() {
        Axis open = Axis.unbounded();
        var grid = DoubleGrid3D.builder(open, open, open)
                .cellSize(16)
                .capacity(COUNT)
                .build();
        var reader = grid.newReader();
        return new ServerIndex() {
            @Override
            public void add(int id, double x, double y, double z, int layer) {
                grid.insert(id, x, y, z);
                grid.setLayers(id, layer);
            }

            @Override
            public void move(int id, double x, double y, double z) {
                grid.move(id, x, y, z);
            }

            @Override
            public int within(double x, double y, double z, double radius, int mask, int[] out) {
                reader.setLayerMask(mask);
                return reader.queryRadius(x, y, z, radius, out);
            }
        };
    }
}
