package io.offgrid.internal.cursor;

import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.scan.Probes;

/** Counts through the shifts by whole periods that any probe of a batch needs. The first is no shift at all. */
final class Images {
    private final Space space;

    // By axis: the shifts needed, how many they are, and the current one.
    private final float[][] shifts = new float[3][3];
    private final int[] counts = {1, 1, 1};
    private final int[] current = new int[3];

    private int left;

    Images(Space space) {
        this.space = space;
        for (float[] alongAxis : shifts) {
            alongAxis[0] = Probes.NO_SHIFT;
        }
    }

    /** Goes to the first image. */
    void start(Probes probes, int count, float margin, EntryBounds entries) {
        for (int axis = 0; space.wraps && axis < space.dimensions; axis++) {
            AxisMetric metric = space.metric(axis);
            boolean reachesBack = false;
            boolean reachesOn = false;
            for (int probe = 0; metric.wraps && probe < count; probe++) {
                reachesBack |= probes.values[Probes.low(axis) + probe] - (margin + entries.size(axis)) <= metric.min;
                reachesOn |= probes.values[Probes.high(axis) + probe] + margin >= metric.max;
            }
            shifts[axis][1] = reachesBack ? -metric.period : metric.period;
            shifts[axis][2] = metric.period;
            counts[axis] = 1 + (reachesBack ? 1 : 0) + (reachesOn ? 1 : 0);
            current[axis] = 0;
        }
        left = counts[0] * counts[1] * counts[2] - 1;
    }

    void finish() {
        left = 0;
    }

    boolean next() {
        if (left == 0) {
            return false;
        }
        left--;
        for (int axis = 0; ++current[axis] == counts[axis]; axis++) {
            current[axis] = 0;
        }
        return true;
    }

    boolean isShifted() {
        return (current[0] | current[1] | current[2]) != 0;
    }

    /** What to add to a direct offset. */
    float shift(int axis) {
        return shifts[axis][current[axis]];
    }
}
