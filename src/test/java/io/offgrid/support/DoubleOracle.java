package io.offgrid.support;

import io.offgrid.Axis;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The contract of grids in double, by brute force. It shares only {@code Axis.wrap} and {@code delta} with them. */
final class DoubleOracle {
    /** An axis with the ends that it was made from. An endless one has 0 for both, where its cells start. */
    record Line(Axis axis, double min, double max, boolean wraps) {
        double period() {
            return wraps ? max - min : Double.POSITIVE_INFINITY;
        }

        double wrap(double position) {
            return wraps ? axis.wrap(position) : position;
        }

        double delta(double from, double to) {
            return wraps ? axis.delta(from, to) : to - from;
        }

        /** The ends of the one or two plain intervals that an interval covers. */
        double[] pieces(double low, double high) {
            if (wraps && !(high - low < period())) {
                return new double[] {min, max};
            }
            double start = wrap(low);
            double end = wrap(high);
            boolean isOneLap = !wraps || Math.abs((high - end) - (low - start)) < period() / 2;
            return isOneLap ? new double[] {start, end} : new double[] {start, max, min, end};
        }
    }

    /** A box grown by a radius, as given to the grid. */
    static final class Thing {
        final double[] min;
        final double[] max;
        final double radius;
        final double[] center;
        final double[] halfSize;

        Thing(double[] min, double[] max, double radius, double[] center, double[] halfSize) {
            this.min = min;
            this.max = max;
            this.radius = radius;
            this.center = center;
            this.halfSize = halfSize;
        }

        boolean isPoint() {
            return radius == 0 && Arrays.equals(min, max);
        }
    }

    final Line[] lines;
    final Thing[] things;
    final int[] layers;

    /** Counts how often each id was removed, which ends its contacts and its place in an interest set. */
    final int[] generations;

    DoubleOracle(Line[] lines, int capacity) {
        this.lines = lines;
        things = new Thing[capacity];
        layers = new int[capacity];
        generations = new int[capacity];
    }

    double[] vector(IntToDoubleFunction byAxis) {
        double[] vector = new double[lines.length];
        Arrays.setAll(vector, byAxis);
        return vector;
    }

    boolean onEveryAxis(IntPredicate test) {
        for (int d = 0; d < lines.length; d++) {
            if (!test.test(d)) {
                return false;
            }
        }
        return true;
    }

    /** Sums from left to right, which a stream does not. */
    double sum(IntToDoubleFunction byAxis) {
        double sum = 0;
        for (int d = 0; d < lines.length; d++) {
            sum += byAxis.applyAsDouble(d);
        }
        return sum;
    }

    Thing ball(double[] center, double radius) {
        return new Thing(center, center, radius, center, vector(d -> 0));
    }

    Thing box(double[] min, double[] max) {
        return new Thing(min, max, 0, vector(d -> (min[d] + max[d]) / 2), vector(d -> (max[d] - min[d]) / 2));
    }

    Thing moved(Thing thing, double[] to) {
        IntPredicate stays = d -> lines[d].wrap(to[d]) == lines[d].wrap(thing.center[d]);
        double[] min = vector(d -> stays.test(d) ? thing.min[d] : to[d] - thing.halfSize[d]);
        double[] max = vector(d -> stays.test(d) ? thing.max[d] : to[d] + thing.halfSize[d]);
        return new Thing(min, max, thing.radius, vector(d -> stays.test(d) ? thing.center[d] : to[d]), thing.halfSize);
    }

    void put(int id, Thing thing) {
        layers[id] = things[id] == null ? 1 : layers[id];
        things[id] = thing;
    }

    int[] ids(IntPredicate test) {
        return IntStream.range(0, things.length)
                .filter(id -> things[id] != null && test.test(id))
                .toArray();
    }

    boolean within(Thing probe, double distance, int id) {
        double limit = distance + (probe.radius + things[id].radius);
        return gapSquared(probe, things[id]) <= limit * limit;
    }

    boolean overlaps(Thing box, int id) {
        return things[id].radius > 0 ? within(box, 0, id) : onEveryAxis(d -> meet(box, things[id], d));
    }

    double distance(Thing probe, int id) {
        return Math.max(0, Math.sqrt(gapSquared(probe, things[id])) - (probe.radius + things[id].radius));
    }

    private double gapSquared(Thing a, Thing b) {
        return sum(d -> {
            double gap = gap(a, b, d);
            return gap * gap;
        });
    }

    double gap(Thing a, Thing b, int d) {
        Line line = lines[d];
        if (!line.wraps) {
            return Math.max(0, Math.max(b.min[d] - a.max[d], a.min[d] - b.max[d]));
        }
        return meet(a, b, d)
                ? 0
                : Math.min(Math.abs(line.delta(a.max[d], b.min[d])), Math.abs(line.delta(b.max[d], a.min[d])));
    }

    private boolean meet(Thing one, Thing other, int d) {
        double[] a = lines[d].pieces(one.min[d], one.max[d]);
        double[] b = lines[d].pieces(other.min[d], other.max[d]);
        for (int i = 0; i < a.length; i += 2) {
            for (int j = 0; j < b.length; j += 2) {
                if (a[i] <= b[j + 1] && b[j] <= a[i + 1]) {
                    return true;
                }
            }
        }
        return false;
    }
}
