package io.offgrid.internal.query;

import static io.offgrid.internal.base.Segments.getFloat;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.scan.RowCursor;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * A part of a path, between two fractions, with a cheap test in float for the slots that it may meet. A point or a ball
 * passes if it reaches a cylinder around the stretch. A box passes if it touches the stretch's box and no axis across
 * the motion separates the two (the separating axis test).
 */
final class Stretch {
    /** Hits are sorted by their fractions as floats, which round by less than this share. */
    static final double FRACTION_ROUNDING = 0x1p-22;

    /** Far more than the cheap test rounds by, as a share of the values in it. */
    private static final float ROUNDING = 0x1p-19f;

    /** With a larger margin than this, the products in the cheap test could overflow. */
    private static final float MAX_MARGIN = 1e15f;

    /** The box around the stretch. */
    final Probe box;

    private final Space space;
    private final SortedSlots sorted;
    private final int step = Loops.step();

    /**
     * Whether entries are tested against the line of the motion. The box alone serves if the whole path is no longer
     * than the mover is thick, and so fills its box, or if the test could overflow.
     */
    private boolean testsLine;

    // The direction of the motion, scaled so that the sizes of its parts add up to 1.
    private float alongX;
    private float alongY;
    private float alongZ;

    // Where the mover's center is halfway along the stretch.
    private float middleX;
    private float middleY;
    private float middleZ;

    // By axis, how far from the mover's center an entry's core can be and still be met, its radius aside.
    private float reachX;
    private float reachY;
    private float reachZ;

    /** The same in any direction. */
    private float reach;

    /** Whether the mover's core is a point. */
    private boolean isRound;

    /** Half the Manhattan length of the stretch. */
    private float halfLength;

    Stretch(Store store) {
        space = store.space;
        sorted = store.sorted;
        box = new Probe(space);
    }

    /** Makes this stretch all of a path. */
    void setWhole(Path path) {
        Box bounds = path.bounds;
        box.touchingBox(bounds.lowX, bounds.lowY, bounds.lowZ, bounds.highX, bounds.highY, bounds.highZ);
        testsLine = path.length > path.thickness;
        if (testsLine) {
            setLine(path, 0, 1);
        }
    }

    /** Makes this stretch the part of a path between two fractions. */
    void set(Path path, double from, double to) {
        Box start = path.start;
        double[] motion = path.motion;
        double middle = (from + to) / 2;
        double half = (to - from) / 2;
        double room = path.margin + path.length * (to * (4 * FRACTION_ROUNDING) + 2 * Float.MIN_VALUE);
        double growX = Math.abs(motion[0]) * half + room;
        double growY = Math.abs(motion[1]) * half + room;
        double growZ = space.is3D ? Math.abs(motion[2]) * half + room : 0;
        box.touchingBox(
                (float) (start.lowX + motion[0] * middle - growX),
                (float) (start.lowY + motion[1] * middle - growY),
                (float) (start.lowZ + motion[2] * middle - growZ),
                (float) (start.highX + motion[0] * middle + growX),
                (float) (start.highY + motion[1] * middle + growY),
                (float) (start.highZ + motion[2] * middle + growZ));
        setLine(path, from, to);
    }

    private void setLine(Path path, double from, double to) {
        double fraction = (from + to) / 2;
        Box start = path.start;
        double[] motion = path.motion;
        double scale = 1 / path.length;
        alongX = (float) (motion[0] * scale);
        alongY = (float) (motion[1] * scale);
        alongZ = (float) (motion[2] * scale);
        float halfX = (start.highX - start.lowX) / 2;
        float halfY = (start.highY - start.lowY) / 2;
        float halfZ = (start.highZ - start.lowZ) / 2;
        middleX = (float) (start.lowX + (halfX + motion[0] * fraction));
        middleY = (float) (start.lowY + (halfY + motion[1] * fraction));
        middleZ = (float) (start.lowZ + (halfZ + motion[2] * fraction));
        // Beyond the radius, the path's margin allows for rounding once. The test rounds a few times more.
        float rounding = (path.margin - path.radius) * 5 + (float) (path.length * to) * ROUNDING;
        float margin = path.radius + rounding;
        reachX = halfX + margin;
        reachY = halfY + margin;
        reachZ = halfZ + margin;
        isRound = halfX + halfY + halfZ == 0;
        double toCorner =
                isRound ? 0 : Math.sqrt((double) halfX * halfX + (double) halfY * halfY + (double) halfZ * halfZ);
        // The rounding is by axis, so it is less than twice as much along a diagonal.
        reach = (float) toCorner + margin + rounding;
        halfLength = (float) (path.length * (to - fraction));
        testsLine = margin < MAX_MARGIN;
        if (space.wraps && testsLine) {
            middleX = space.x.image(middleX);
            middleY = space.y.image(middleY);
            middleZ = space.z.image(middleZ);
        }
    }

    /** Lists the slots of the current rows that hold an entry which the stretch may meet, and returns their number. */
    int listNear(SortedTable table, RowCursor rows, int[] slots) {
        if (rows.window.isAcrossSeam) {
            return rows.listSlots(slots);
        }
        int count = table.kind == ShapeKind.BOXES
                ? listBoxes(rows, slots)
                : listBalls(rows, table.kind == ShapeKind.BALLS, slots);
        return rows.keepOnMask(slots, count);
    }

    /**
     * The cross product of a ball's offset and the direction tells how far it is from the line, and the dot product how
     * far along.
     */
    private int listBalls(RowCursor rows, boolean hasRadii, int[] slots) {
        MemorySegment words = Segments.checked(sorted.slots);
        // The direction is not of length 1, so every distance is scaled by its length.
        float scaleSquared = alongX * alongX + alongY * alongY + alongZ * alongZ;
        float scale = (float) Math.sqrt(scaleSquared) * (1 + ROUNDING);
        float half = halfLength * scaleSquared;
        // The cylinder fits the path of a ball, but that of a box only loosely.
        boolean testsBox = !(testsLine && isRound);
        int count = 0;
        int range = 0;
        do {
            int slot = rows.ranges[range];
            int to = rows.ranges[range + 1];
            do {
                float radius = hasRadii ? getFloat(words, sorted.radii + slot) : 0;
                float x = getFloat(words, sorted.lowX + slot);
                float y = getFloat(words, sorted.lowY + slot);
                float z = space.is3D ? getFloat(words, sorted.lowZ + slot) : 0;
                int apart = testsBox ? missesBox(x, y, z, radius) : 0;
                if (testsLine) {
                    apart |= missesCylinder(x - middleX, y - middleY, z - middleZ, (radius + reach) * scale, half);
                }
                slots[count] = slot;
                count += Bits.oneUnlessNegative(apart);
                slot += step;
            } while (slot < to);
            range += 2 * step;
        } while (range < rows.length);
        return count;
    }

    private int missesBox(float x, float y, float z, float radius) {
        return Bits.apart(box.lowX, box.highX, x - radius, x + radius)
                | Bits.apart(box.lowY, box.highY, y - radius, y + radius)
                | (space.is3D ? Bits.apart(box.lowZ, box.highZ, z - radius, z + radius) : 0);
    }

    /** The verdict that an offset is more than a distance to the side of the stretch, or past one of its ends. */
    private int missesCylinder(float x, float y, float z, float distance, float half) {
        float along = space.is3D ? x * alongX + y * alongY + z * alongZ : x * alongX + y * alongY;
        return Float.floatToRawIntBits(distance * distance - crossSquared(x, y, z))
                | Float.floatToRawIntBits(distance + half - Math.abs(along));
    }

    private float crossSquared(float x, float y, float z) {
        float crossZ = x * alongY - y * alongX;
        if (!space.is3D) {
            return crossZ * crossZ;
        }
        float crossX = y * alongZ - z * alongY;
        float crossY = z * alongX - x * alongZ;
        return crossX * crossX + crossY * crossY + crossZ * crossZ;
    }

    private int listBoxes(RowCursor rows, int[] slots) {
        MemorySegment words = Segments.checked(sorted.slots);
        int count = 0;
        int range = 0;
        do {
            int slot = rows.ranges[range];
            int to = rows.ranges[range + 1];
            do {
                float lowX = getFloat(words, sorted.lowX + slot);
                float lowY = getFloat(words, sorted.lowY + slot);
                float highX = getFloat(words, sorted.highX + slot);
                float highY = getFloat(words, sorted.highY + slot);
                int apart = Bits.apart(box.lowX, box.highX, lowX, highX) | Bits.apart(box.lowY, box.highY, lowY, highY);
                // These are the center's offset from the middle, and the half sizes grown by the mover's reach.
                float x = (lowX + highX) * 0.5f - middleX;
                float y = (lowY + highY) * 0.5f - middleY;
                float halfX = (highX - lowX) * (0.5f + ROUNDING) + reachX;
                float halfY = (highY - lowY) * (0.5f + ROUNDING) + reachY;
                if (testsLine) {
                    apart |= isBesideLine(x, y, halfX, halfY, alongX, alongY);
                }
                if (space.is3D) {
                    float lowZ = getFloat(words, sorted.lowZ + slot);
                    float highZ = getFloat(words, sorted.highZ + slot);
                    apart |= Bits.apart(box.lowZ, box.highZ, lowZ, highZ);
                    if (testsLine) {
                        float z = (lowZ + highZ) * 0.5f - middleZ;
                        float halfZ = (highZ - lowZ) * (0.5f + ROUNDING) + reachZ;
                        apart |= isBesideLine(y, z, halfY, halfZ, alongY, alongZ)
                                | isBesideLine(z, x, halfZ, halfX, alongZ, alongX);
                    }
                }
                slots[count] = slot;
                count += Bits.oneUnlessNegative(apart);
                slot += step;
            } while (slot < to);
            range += 2 * step;
        } while (range < rows.length);
        return count;
    }

    /** In a plane, the verdict that a box with some center and half sizes misses a line through the origin. */
    private static int isBesideLine(float u, float v, float halfU, float halfV, float alongU, float alongV) {
        return Float.floatToRawIntBits(
                halfU * Math.abs(alongV) + halfV * Math.abs(alongU) - Math.abs(u * alongV - v * alongU));
    }
}
