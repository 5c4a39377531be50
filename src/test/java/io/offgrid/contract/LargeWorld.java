package io.offgrid.contract;

import io.offgrid.Axis;
import io.offgrid.GridBuilder;
import io.offgrid.SpatialGrid;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Dice;
import io.offgrid.support.Oracle;
import io.offgrid.support.Oracle.Thing;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Seeded contents of thousands of entries, in the crowds, islands and lines that make a sort change its plan. */
final class LargeWorld {
    static final int RARE = 4;

    private enum Layout {
        EVEN,
        OUTLIERS,
        ISLANDS,
        LINE,
        HEAP
    }

    final Dice dice;
    final Axis[] axes;
    final Oracle oracle;
    final int count;

    /** About how far apart the entries of a crowd are. */
    final float spacing;

    /** The length of a crowd. */
    final float side;

    private final SplittableRandom random;
    private final Layout layout;
    private final boolean hasBodies;
    private final float origin;
    private final float length;
    private final float[][] islands;

    LargeWorld(long seed) {
        dice = new Dice(seed);
        random = dice.random;
        axes = new Axis[dice.axes.length];
        layout = Layout.values()[dice.pickInt(0, 0, 1, 1, 2, 2, 2, 3, 4)];
        count = layout == Layout.HEAP ? 3000 : dice.pickInt(1500, 3000, 3000, 5000, 8500);
        hasBodies = layout != Layout.HEAP && dice.oneIn(2);
        spacing = dice.cellSize * dice.pick(0.01f, 0.3f, 0.7f, 0.7f, 1, 8);
        side = spacing * (float) StrictMath.pow(count, 1.0 / axes.length);
        origin = dice.cellSize * dice.pick(0, -100.5f, 12_345.6f);
        float longest = dice.cellSize * (axes.length == 2 ? 30_000 : 990);
        length = layout == Layout.EVEN ? side : Math.min(longest, side * dice.pick(10, 100, 1000));
        int sameKind = random.nextInt(5);
        Arrays.setAll(axes, d -> switch (sameKind < 3 ? sameKind : random.nextInt(3)) {
            case 0 -> Axis.bounded(origin, origin + length);
            case 1 -> Axis.wrapped(origin, origin + length);
            default -> Axis.unbounded();
        });
        islands = new float[layout == Layout.ISLANDS ? dice.pickInt(2, 2, 3, 5) : 1][];
        Arrays.setAll(islands, island -> anywhere());
        if (layout == Layout.EVEN || dice.oneIn(3)) {
            Arrays.fill(islands[0], layout == Layout.EVEN ? origin : origin - side / 2); // across the seams
        }
        oracle = new Oracle(axes, count);
        for (int id = 0; id < count; id++) {
            if (!dice.oneIn(50)) {
                oracle.put(id, anyThing(id));
                oracle.layers[id] = dice.oneIn(300) ? dice.pickInt(RARE, RARE, 0) : 1 + id % 2;
            }
        }
    }

    GridBuilder<? extends SpatialGrid> builder() {
        var builder = AnyGrid.builder(axes).capacity(count).cellSize(dice.cellSize);
        return hasBodies ? builder.bodies() : builder;
    }

    float[] anywhere() {
        float[] at = new float[axes.length];
        for (int d = 0; d < at.length; d++) {
            at[d] = origin + random.nextFloat() * length;
        }
        return at;
    }

    private float[] position(int id) {
        if (layout != Layout.EVEN && dice.oneIn(700)) {
            return dice.oneIn(3) ? dice.near(anywhere(), dice.pick(1e9f, 100 * length)) : anywhere();
        }
        float[] at = islands[id % islands.length].clone();
        float along = random.nextFloat() * length;
        for (int d = 0; d < at.length; d++) {
            at[d] += layout == Layout.LINE ? along : random.nextFloat() * (isHeaped(id) ? spacing / 8 : side);
            if (spacing > dice.cellSize / 2 && !isHeaped(id) && dice.oneIn(4)) {
                at[d] = dice.nudge(Math.round(at[d] / dice.cellSize) * dice.cellSize);
            }
        }
        return at;
    }

    /** Whether over 2,048 points lie within a spacing of each other. */
    boolean hasHeap() {
        return layout == Layout.HEAP;
    }

    private boolean isHeaped(int id) {
        return hasHeap() && id % 4 != 0;
    }

    Thing anyThing(int id) {
        float[] at = position(id);
        int kind = hasBodies ? random.nextInt(5) : 0;
        float size = Math.min(length / 2, dice.oneIn(150) ? side / dice.pick(2, 6) : spacing * random.nextFloat());
        if (kind < 3) {
            return Thing.ball(at, kind == 0 ? 0 : size / 2);
        }
        float[] max = at.clone();
        for (int d = 0; d < at.length; d++) {
            max[d] += size * dice.pick(1, 1, 0.02f);
            max[d] = max[d] - at[d] > length ? at[d] : max[d];
        }
        return Thing.box(at, max);
    }

    /** Gives a grid the oracle's entry. */
    void write(AnyGrid any, int id) {
        Thing thing = oracle.things[id];
        if (thing == null) {
            any.grid.remove(id);
            return;
        }
        if (thing.radius > 0) {
            any.insertBall(id, thing.center, thing.radius);
        } else if (Arrays.equals(thing.min, thing.max)) {
            any.insert(id, thing.center);
        } else {
            any.insertBox(id, thing.min, thing.max);
        }
        any.grid.setLayers(id, oracle.layers[id]);
    }

    int anyId() {
        int id = random.nextInt(count);
        return oracle.things[id] == null ? anyId() : id;
    }

    int anyMask() {
        return dice.pickInt(-1, -1, 1, 2, 3, RARE, RARE);
    }

    /** In empty space, or at a distance from an entry where rounding decides. */
    float[] probe(float distance) {
        Thing thing = oracle.things[anyId()];
        return dice.oneIn(3)
                ? dice.near(anywhere(), dice.pick(0, length))
                : dice.near(dice.oneIn(2) ? thing.min : thing.max, Math.min(distance, length) + thing.radius);
    }

    float anyDistance() {
        return dice.pick(0, spacing, 3 * spacing, side / 3, side, length, Float.POSITIVE_INFINITY);
    }
}
