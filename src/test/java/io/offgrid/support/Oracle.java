package io.offgrid.support;

import io.offgrid.Axis;
import io.offgrid.Internals;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The contract, by brute force. It knows nothing of cells, and shares only {@code Axis.wrap} and {@code delta}. */
public final class Oracle {
    /** A box grown by a radius, as given to the grid. */
    public static final class Thing {
        public final float[] min;
        public final float[] max;
        public final float radius;
        public final float[] center;
        public final float[] halfSize;

        /** By axis, the intervals that an oracle last worked out. */
        private final Pieces[] pieces = new Pieces[3];

        private Thing(float[] min, float[] max, float radius, float[] center, float[] halfSize) {
            this.min = min;
            this.max = max;
            this.radius = radius;
            this.center = center;
            this.halfSize = halfSize;
        }

        public static Thing ball(float[] center, float radius) {
            return new Thing(center, center, radius, center, new float[center.length]);
        }

        public static Thing box(float[] min, float[] max) {
            float[] center = new float[min.length];
            float[] half = new float[min.length];
            for (int d = 0; d < min.length; d++) {
                center[d] = (min[d] + max[d]) / 2;
                half[d] = (max[d] - min[d]) / 2;
            }
            return new Thing(min, max, 0, center, half);
        }

        Thing movedTo(float[] to, Axis[] axes) {
            float[] low = new float[to.length];
            float[] high = new float[to.length];
            for (int d = 0; d < to.length; d++) {
                boolean stays = axes[d].wrap(to[d]) == axes[d].wrap(center[d]);
                low[d] = stays ? min[d] : to[d] - halfSize[d];
                high[d] = stays ? max[d] : to[d] + halfSize[d];
            }
            return new Thing(low, high, radius, to, halfSize);
        }
    }

    /** Its fields are final, so threads that share an oracle may race to store one. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Pieces(Axis axis, float[] ends) {}

    final Axis[] axes;
    public final Thing[] things;
    public final int[] layers;
    final int[] generations;

    public Oracle(Axis[] axes, int capacity) {
        this.axes = axes;
        things = new Thing[capacity];
        layers = new int[capacity];
        generations = new int[capacity];
    }

    public void put(int id, Thing thing) {
        layers[id] = things[id] == null ? 1 : layers[id];
        things[id] = thing;
    }

    void clear() {
        Arrays.fill(things, null);
    }

    public int[] ids(IntPredicate test) {
        int[] ids = new int[things.length];
        int count = 0;
        for (int id = 0; id < things.length; id++) {
            if (things[id] != null && test.test(id)) {
                ids[count++] = id;
            }
        }
        return Arrays.copyOf(ids, count);
    }

    public boolean within(Thing probe, float distance, int id) {
        float limit = distance + (probe.radius + things[id].radius);
        return gapSquared(probe, things[id]) <= limit * limit;
    }

    public boolean overlaps(Thing box, int id) {
        if (things[id].radius > 0) {
            return within(box, 0, id);
        }
        return IntStream.range(0, axes.length).allMatch(d -> meet(pieces(box, d), pieces(things[id], d)));
    }

    public float distance(Thing probe, int id) {
        return Math.max(0, (float) Math.sqrt(gapSquared(probe, things[id])) - (probe.radius + things[id].radius));
    }

    public boolean inCone(float[] apex, float[] direction, float cos, float range, int id) {
        float squared = 0;
        double along = 0;
        double offsetSquared = 0;
        double directionSquared = 0;
        for (int d = 0; d < axes.length; d++) {
            float delta = axes[d].delta(apex[d], things[id].center[d]);
            squared += delta * delta;
            along += (double) delta * direction[d];
            offsetSquared += (double) delta * delta;
            directionSquared += (double) direction[d] * direction[d];
        }
        return squared <= range * range && (cos == -1 || along >= cos * Math.sqrt(offsetSquared * directionSquared));
    }

    private float gapSquared(Thing a, Thing b) {
        float sum = 0;
        for (int d = 0; d < axes.length; d++) {
            float gap = gap(a, b, d);
            sum += gap * gap;
        }
        return sum;
    }

    private float gap(Thing a, Thing b, int d) {
        if (!Internals.metric(axes[d]).wraps) {
            boolean meet = a.min[d] <= b.max[d] && b.min[d] <= a.max[d];
            return meet ? 0 : Math.max(b.min[d] - a.max[d], a.min[d] - b.max[d]);
        }
        if (meet(pieces(a, d), pieces(b, d))) {
            return 0;
        }
        return Math.min(Math.abs(axes[d].delta(a.max[d], b.min[d])), Math.abs(axes[d].delta(b.max[d], a.min[d])));
    }

    /** The ends of the one or two plain intervals that a thing covers along an axis. */
    @SuppressWarnings("ReferenceEquality") // an equal axis only costs the work again
    private float[] pieces(Thing thing, int d) {
        Pieces known = thing.pieces[d];
        if (known == null || known.axis != axes[d]) {
            known = new Pieces(axes[d], pieces(axes[d], thing.min[d], thing.max[d]));
            thing.pieces[d] = known;
        }
        return known.ends;
    }

    private static float[] pieces(Axis axis, float low, float high) {
        if (!Internals.metric(axis).wraps) {
            return new float[] {low, high};
        }
        if (!(high - low < Internals.metric(axis).period)) {
            return new float[] {Internals.metric(axis).min, Internals.metric(axis).max};
        }
        float start = axis.wrap(low);
        float end = axis.wrap(high);
        boolean sameLap =
                Math.abs(((double) high - end) - ((double) low - start)) < Internals.metric(axis).period / 2.0;
        return sameLap
                ? new float[] {start, end}
                : new float[] {start, Internals.metric(axis).max, Internals.metric(axis).min, end};
    }

    private static boolean meet(float[] a, float[] b) {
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
