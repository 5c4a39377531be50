package io.offgrid.internal.geometry;

/**
 * The box in which the anchors of a probe's matches must lie.
 *
 * <p>A window that reaches a seam has several <i>images</i>, a period apart, and no anchor lies in two of them. Along
 * an axis on which it is as long as the period, it is endless instead.
 */
public final class Window extends Box {
    /** Adding it changes no float, not even -0. */
    public static final float NO_SHIFT = -0f;

    /** The image that is the window itself. */
    public static final int UNSHIFTED = 0;

    private static final float ROUNDING = 1 + 0x1p-10f;

    private final Space space;
    private final Box unshifted = new Box();
    private final float[] shifts = new float[3];

    // A bit per axis.
    private int cutAxes;
    private int endlessAxes;

    public Window(Space space) {
        this.space = space;
    }

    /** Becomes the window of a probe among the entries of an envelope. */
    public void set(Probe probe, EntryBounds entries) {
        float margin = space.reach(probe.distance + (probe.radius + entries.radius));
        setAround(probe, margin, entries.sizeX, entries.sizeY, entries.sizeZ);
    }

    /** Becomes a core grown by a margin, and at its low ends by the sizes too. The margin must be finite or win. */
    public void setAround(Shape core, float margin, float sizeX, float sizeY, float sizeZ) {
        lowX = core.lowX - (margin + sizeX);
        lowY = core.lowY - (margin + sizeY);
        lowZ = core.lowZ - (margin + sizeZ);
        highX = core.highX + margin;
        highY = core.highY + margin;
        highZ = core.highZ + margin;
        if (space.wraps) {
            cutAxes = 0;
            endlessAxes = 0;
            if (reachesSeam(space.x, core.lowX > core.highX, lowX, highX)
                    || reachesSeam(space.y, core.lowY > core.highY, lowY, highY)
                    || reachesSeam(space.z, core.lowZ > core.highZ, lowZ, highZ)) {
                cut(core, margin);
            }
        }
    }

    private static boolean reachesSeam(AxisMetric metric, boolean coreCrosses, float low, float high) {
        return metric.wraps && (coreCrosses || low <= metric.min || high >= metric.max);
    }

    private void cut(Shape core, float margin) {
        for (int axis = 0; axis < space.dimensions; axis++) {
            AxisMetric metric = space.metric(axis);
            float low = low(axis);
            float high = core.unwrappedHigh(axis) + margin;
            if (!reachesSeam(metric, false, low, high)) {
                continue;
            }
            if (isShorterThanPeriod(space, axis, high - low)) {
                cutAxes |= 1 << axis;
                shifts[axis] = low <= metric.min ? -metric.period : metric.period;
                setSide(axis, low, high);
            } else {
                endlessAxes |= 1 << axis;
                setSide(axis, Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY);
            }
        }
        unshifted.setEdges(this);
    }

    /** Whether the images of a window of this length are sure to share no anchor. */
    public static boolean isShorterThanPeriod(Space space, int axis, float length) {
        return length * ROUNDING + 4 * space.reach(0) < space.metric(axis).period;
    }

    /** Whether a match might lie across a seam. If not, distances need no wrapping. */
    public boolean isAtSeam() {
        return (cutAxes | endlessAxes) != 0;
    }

    public boolean hasEndlessAxis() {
        return endlessAxes != 0;
    }

    public boolean isEndless(int axis) {
        return (endlessAxes >> axis & 1) != 0;
    }

    /** Moves to the image after this one and returns it, or -1 after the last. An image has a bit per shifted axis. */
    public int moveOn(int image) {
        int next = (image - cutAxes) & cutAxes; // counts through the subsets
        if (next == UNSHIFTED) {
            return -1;
        }
        for (int axis = 0; axis < space.dimensions; axis++) {
            float shift = shift(next, axis);
            setSide(axis, unshifted.low(axis) - shift, unshifted.high(axis) - shift);
        }
        return next;
    }

    /** What to add to the direct offset of an anchor in an image, to get its offset across the seam. */
    public float shift(int image, int axis) {
        return (image >> axis & 1) == 0 ? NO_SHIFT : shifts[axis];
    }
}
