package io.offgrid.internal.geometry;

/**
 * The cells in which the matches of a probe can be anchored. This is the one place that takes a search across a seam.
 *
 * <p>A window that reaches a seam falls into as many as eight <i>pieces</i>, which share no cell. The inherited box is
 * the current piece.
 */
public final class Window extends CellBox {
    /** Adding -0 changes no float, whereas adding 0 would turn an offset of -0 into 0. */
    public static final float NO_SHIFT = -0f;

    /** A length is a rounded sum, so it counts as this much longer when it is compared with a period. */
    private static final float LENGTH_ROUNDING = 1 + 0x1p-10f;

    /** Whether the probe, grown by its reach, meets a seam. If not, there is one piece. */
    public boolean isAtSeam;

    /** Whether the entries of the current piece must be measured around the wrapped axes, and not directly. */
    public boolean isAcrossSeam;

    /** Whether the window goes all around an axis, so that no one shift brings a piece beside the probe. */
    public boolean goesAround;

    private final Space space;

    // The cells on the probe's own side of each seam, and those on the other side.
    private final CellBox near;
    private final CellBox far;

    /** A box with as many cells along each axis as all pieces together. */
    private final CellBox span;

    private final float[] shifts;
    private boolean probeCrossesSeam;

    // These have a bit per axis. It is set where the window has cells on both sides of the seam, where it has cells on
    // the far side alone, and where the current piece takes the far side of a split axis.
    private int splitAxes;
    private int farOnlyAxes;
    private int piece;

    public Window(Space space) {
        this.space = space;
        // Without a seam these stay null, which keeps a small grid small.
        near = space.wraps ? new CellBox() : null;
        far = space.wraps ? new CellBox() : null;
        span = space.wraps ? new CellBox() : null;
        shifts = space.wraps ? new float[3] : null;
    }

    /** Goes to the first piece of a probe's window among some entries. Returns false if none of them can match. */
    public boolean open(Probe probe, EntryBounds entries, CellMap cellMap) {
        float margin = space.reach(probe.distance + (probe.radius + entries.radius));
        isAtSeam = space.wraps && reachesSeam(probe, margin, entries);
        if (isAtSeam) {
            return openAtSeam(probe, margin, entries, cellMap);
        }
        isAcrossSeam = false;
        // An anchor is a low corner, so the window grows by the entries' sizes at its low ends alone.
        float lowX = probe.lowX - (margin + entries.sizeX);
        float lowY = probe.lowY - (margin + entries.sizeY);
        float highX = probe.highX + margin;
        float highY = probe.highY + margin;
        firstX = cellMap.x.cell(lowX);
        firstY = cellMap.y.cell(lowY);
        lastX = cellMap.x.cell(highX);
        lastY = cellMap.y.cell(highY);
        return lowX <= entries.highX
                && highX >= entries.lowX
                && lowY <= entries.highY
                && highY >= entries.lowY
                && (!space.is3D || openAlongZ(probe, margin, entries, cellMap));
    }

    private boolean openAlongZ(Probe probe, float margin, EntryBounds entries, CellMap cellMap) {
        float lowZ = probe.lowZ - (margin + entries.sizeZ);
        float highZ = probe.highZ + margin;
        firstZ = cellMap.z.cell(lowZ);
        lastZ = cellMap.z.cell(highZ);
        return lowZ <= entries.highZ && highZ >= entries.lowZ;
    }

    /** Goes to the next piece, or returns false after the last. */
    public boolean nextPiece() {
        if (!isAtSeam || piece == splitAxes) {
            return false;
        }
        selectPiece((piece - splitAxes) & splitAxes); // This counts through the subsets of the split axes.
        return true;
    }

    /** Notes that the caller scans every entry in place of the pieces, and so meets both sides of a seam at once. */
    public void takeWhole() {
        isAcrossSeam = isAtSeam;
        goesAround = isAtSeam;
    }

    /** A box of the size of all pieces together, for judging what a walk of them would cost. */
    public CellBox span() {
        return isAtSeam ? span : this;
    }

    /** What to add to a coordinate of the current piece to bring it beside the probe, apart from rounding. */
    public float shift(int axis) {
        return isAtSeam && ((piece | farOnlyAxes) >> axis & 1) != 0 ? shifts[axis] : NO_SHIFT;
    }

    /** Whether the current piece lies on the far side of any seam. */
    public boolean isShifted() {
        return isAtSeam && (piece | farOnlyAxes) != 0;
    }

    private boolean reachesSeam(Probe probe, float margin, EntryBounds entries) {
        return reachesSeam(space.x, probe.lowX, probe.highX, margin + entries.sizeX, margin)
                || reachesSeam(space.y, probe.lowY, probe.highY, margin + entries.sizeY, margin)
                || reachesSeam(space.z, probe.lowZ, probe.highZ, margin + entries.sizeZ, margin);
    }

    private static boolean reachesSeam(AxisMetric metric, float start, float end, float below, float above) {
        return metric.wraps && (start > end || start - below <= metric.min || end + above >= metric.max);
    }

    /** Splits the window along each axis, and goes to its first piece. Returns false if no entry can match. */
    private boolean openAtSeam(Probe probe, float margin, EntryBounds entries, CellMap cellMap) {
        splitAxes = 0;
        farOnlyAxes = 0;
        goesAround = false;
        probeCrossesSeam = probe.lowX > probe.highX || probe.lowY > probe.highY || probe.lowZ > probe.highZ;
        for (int axis = 0; axis < space.dimensions; axis++) {
            float low = probe.low(axis) - (margin + entries.size(axis));
            if (!split(axis, low, probe.unwrappedHigh(axis) + margin, entries, cellMap.along(axis))) {
                return false;
            }
        }
        selectPiece(0);
        return true;
    }

    /** Finds the cells of an interval on both sides of an axis's seam, and returns whether there are any. */
    private boolean split(int axis, float low, float high, EntryBounds entries, CellAxis cells) {
        AxisMetric metric = space.metric(axis);
        boolean hasNear = setToOverlap(near, axis, low, high, entries, cells);
        boolean hasFar = false;
        if (metric.wraps && (low <= metric.min || high >= metric.max)) {
            float shift = low <= metric.min ? -metric.period : metric.period;
            shifts[axis] = shift;
            hasFar = setToOverlap(far, axis, low - shift, high - shift, entries, cells);
            boolean sidesMeet =
                    hasNear && hasFar && far.first(axis) <= near.last(axis) && near.first(axis) <= far.last(axis);
            if (sidesMeet || !isShorterThanPeriod(axis, high - low)) {
                goesAround = true;
                hasNear = setToOverlap(near, axis, metric.min, metric.max, entries, cells);
                hasFar = false;
            }
        }
        splitAxes |= hasFar && hasNear ? 1 << axis : 0;
        farOnlyAxes |= hasFar && !hasNear ? 1 << axis : 0;
        span.setSide(axis, 1, (hasNear ? near.length(axis) : 0) + (hasFar ? far.length(axis) : 0));
        return hasNear || hasFar;
    }

    /** Sets one side of a box to the cells in which an interval meets the anchors, and returns whether it does. */
    private static boolean setToOverlap(
            CellBox box, int axis, float low, float high, EntryBounds entries, CellAxis cells) {
        float least = entries.low(axis);
        float greatest = entries.high(axis);
        box.setSide(axis, cells.cell(low > least ? low : least), cells.cell(high < greatest ? high : greatest));
        return low <= greatest && high >= least;
    }

    /** Whether no anchor can lie in an interval of this length both as it is and a period away. */
    private boolean isShorterThanPeriod(int axis, float length) {
        return length * LENGTH_ROUNDING + 4 * space.reach(0) < space.metric(axis).period;
    }

    private void selectPiece(int farSides) {
        piece = farSides;
        int farAxes = farSides | farOnlyAxes;
        for (int axis = 0; axis < space.dimensions; axis++) {
            CellBox side = (farAxes >> axis & 1) == 0 ? near : far;
            setSide(axis, side.first(axis), side.last(axis));
        }
        isAcrossSeam = farAxes != 0 || goesAround || probeCrossesSeam;
    }
}
