package io.offgrid.internal.sort;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;

/**
 * Numbers the size classes of entries: points, then balls by octave, then boxes by octave and by the axes along which
 * they are thin, so that walls and floors get different classes. An <i>octave</i> is a range of sizes in which the
 * longest side has one float exponent, so sizes double from each octave to the next.
 */
final class SizeClasses {
    private static final int OCTAVES = 24;
    private static final int OCTAVES_BELOW_A_CELL = 8;
    private static final int FIRST_BALL = 1;
    private static final int FIRST_BOX = FIRST_BALL + OCTAVES;

    /** A side is thin if doubling it this many times leaves it shorter than the longest. */
    private static final int THIN_DOUBLINGS = 3;

    /** A shift by this turns the bits of a float into its exponent, plus a bias. */
    private static final int TO_EXPONENT = Float.PRECISION - 1;

    final int count;

    private final int dimensions;
    private final int firstExponent;

    SizeClasses(Space space, boolean hasBodies) {
        dimensions = space.dimensions;
        count = hasBodies ? FIRST_BOX + (OCTAVES << dimensions) : 1;
        firstExponent = (Bits.magnitude(space.cellSize) >> TO_EXPONENT) - OCTAVES_BELOW_A_CELL;
    }

    /**
     * Replaces the float bits of each radius by the class of a ball that size, or by the class of points if it is 0.
     */
    void turnRadiiIntoClasses(int[] radii, int shapes) {
        for (int i = 0; i < shapes; i++) {
            int radius = radii[i] & Integer.MAX_VALUE;
            radii[i] = (FIRST_BALL + octave(radius + (1 << TO_EXPONENT))) & Bits.onesIfNegative(-radius);
        }
    }

    /**
     * Sets the class of each shape whose core has a size, without a branch. Such a box has radius 0, and so had class
     * 0. The sizes are the bits of floats, by axis, and are overwritten. In 2D those along z stay 0.
     */
    void addBoxes(int[][] sizes, int[] classes, int shapes) {
        int[] sizesX = sizes[0];
        int[] sizesY = sizes[1];
        int[] sizesZ = sizes[2];
        int everyAxis = (1 << dimensions) - 1;
        // C2 vectorizes only short loops, so this takes two. The first leaves the longest side and the thin axes.
        for (int i = 0; i < shapes; i++) {
            int x = sizesX[i] & Integer.MAX_VALUE;
            int y = sizesY[i] & Integer.MAX_VALUE;
            int z = sizesZ[i] & Integer.MAX_VALUE;
            int longest = Math.max(x, Math.max(y, z));
            int thin = longest - (THIN_DOUBLINGS << TO_EXPONENT);
            sizesX[i] = longest;
            sizesY[i] = Bits.oneIfNegative(x - thin)
                    | Bits.oneIfNegative(y - thin) << 1
                    | Bits.oneIfNegative(z - thin) << 2;
        }
        for (int i = 0; i < shapes; i++) {
            int longest = sizesX[i];
            int box = FIRST_BOX + (octave(longest) << dimensions) + (sizesY[i] & everyAxis);
            classes[i] |= box & Bits.onesIfNegative(-longest);
        }
    }

    private int octave(int length) {
        return Math.min(Math.max((length >> TO_EXPONENT) - firstExponent, 0), OCTAVES - 1);
    }

    ShapeKind kind(int sizeClass) {
        return sizeClass < FIRST_BALL ? ShapeKind.POINTS : sizeClass < FIRST_BOX ? ShapeKind.BALLS : ShapeKind.BOXES;
    }

    /** About the most that a member measures along an axis. */
    double extent(int sizeClass, int axis) {
        if (sizeClass < FIRST_BOX) {
            return sizeClass < FIRST_BALL ? 0 : longestAt(sizeClass - FIRST_BALL);
        }
        int box = sizeClass - FIRST_BOX;
        return longestAt(box >> dimensions) / ((box >> axis & 1) == 0 ? 1 : 1 << THIN_DOUBLINGS);
    }

    private double longestAt(int octave) {
        return Math.scalb(2.0, octave + firstExponent - Float.MAX_EXPONENT);
    }
}
