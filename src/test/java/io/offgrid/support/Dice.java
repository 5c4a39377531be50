package io.offgrid.support;

import io.offgrid.Axis;
import io.offgrid.Internals;
import java.util.SplittableRandom;

/** A seeded world of awkward numbers: its axes and cell size, and positions that favor cell edges and seams. */
public final class Dice {
    public final SplittableRandom random;
    public final float cellSize;
    public final Axis[] axes;

    private final float[] origins;
    private final float[] lengths;

    public Dice(long seed) {
        random = new SplittableRandom(seed);
        cellSize = pick(0.7f, 7, 41, 1, 16, 0.001f);
        axes = new Axis[random.nextInt(2, 4)];
        origins = new float[axes.length];
        lengths = new float[axes.length];
        int sameKind = random.nextInt(6);
        for (int d = 0; d < axes.length; d++) {
            origins[d] = cellSize * pick(0, 0, -3, -100.5f, 12_345.6f);
            lengths[d] = cellSize * pick(0.6f, 1, 2, 2.5f, 3.3f, 6, 6, 11.7f, 11.7f, 40, 300);
            axes[d] = switch (sameKind < 3 ? sameKind : random.nextInt(3)) {
                case 0 -> Axis.bounded(origins[d], origins[d] + lengths[d]);
                case 1 -> Axis.wrapped(origins[d], origins[d] + lengths[d]);
                default -> Axis.unbounded();
            };
        }
    }

    public float pick(float... values) {
        return values[random.nextInt(values.length)];
    }

    public int pickInt(int... values) {
        return values[random.nextInt(values.length)];
    }

    public boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    public float nudge(float value) {
        return pick(Math.nextDown(value), value, Math.nextUp(value));
    }

    float edge(int d, int cell) {
        return (Internals.metric(axes[d]).isUnbounded() ? 0 : Internals.metric(axes[d]).min) + cell * cellSize;
    }

    public float[] position() {
        float[] position = new float[axes.length];
        for (int d = 0; d < axes.length; d++) {
            float inside = origins[d] + random.nextFloat() * lengths[d];
            position[d] = switch (random.nextInt(40)) {
                case 0 ->
                    Internals.metric(axes[d]).wraps
                            ? inside - 3 * lengths[d]
                            : pick(1e18f, -1e18f, 3e9f, -1e7f, -0f, 1e-30f);
                case 1, 2 -> inside + pick(-1, 1) * lengths[d];
                case 3, 4, 5 -> nudge(origins[d] + pick(0, lengths[d]));
                case 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 -> nudge(edge(d, (int) ((inside - edge(d, 0)) / cellSize)));
                case 16, 17, 18, 19, 20, 21 -> origins[d] + random.nextFloat() * cellSize;
                default -> inside;
            };
        }
        return position;
    }

    public float[] near(float[] center, float distance) {
        float[] position = center.clone();
        for (int d = 0; d < axes.length; d++) {
            position[d] = Math.clamp(center[d] + distance * pick(-1, 0, 0, 1, random.nextFloat(-1, 1)), -1e18f, 1e18f);
        }
        return position;
    }

    public float distance() {
        return oneIn(30)
                ? pick(Float.POSITIVE_INFINITY, 1e30f, 1e10f, 1e-30f)
                : cellSize * pick(0, 0.5f, 1, 1, 1, 2, random.nextFloat(), random.nextFloat(4), random.nextFloat(30));
    }

    /** A length that a body may have along an axis. */
    float bodyLength(int d) {
        float cells = oneIn(20) ? pick(20, 70, 5000) : pick(0, 1, random.nextFloat(), random.nextFloat(5));
        return Math.min(cellSize * cells, Internals.metric(axes[d]).period);
    }

    public float bodyRadius() {
        float length = bodyLength(0);
        for (Axis axis : axes) {
            length = Math.min(length, Internals.metric(axis).period);
        }
        return length / 2;
    }

    public float[] oppositeCorner(float[] min) {
        float[] max = new float[axes.length];
        for (int d = 0; d < axes.length; d++) {
            max[d] = min[d] + bodyLength(d);
            while (max[d] - min[d] > Internals.metric(axes[d]).period) {
                max[d] = Math.nextDown(max[d]);
            }
        }
        return max;
    }
}
