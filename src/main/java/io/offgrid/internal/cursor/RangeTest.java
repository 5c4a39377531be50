package io.offgrid.internal.cursor;

import io.offgrid.internal.geometry.ShapeKind;

/** What a scan must know about the candidates of a range, in the bits of one int. */
final class RangeTest {
    /** Points on the strip's own side of every seam. */
    static final int PLAIN_POINTS = 0;

    private static final int BALLS = 1;
    private static final int BOXES = 2;
    private static final int MOVED = 4;

    private RangeTest() {}

    static int of(ShapeKind kind, boolean isMoved) {
        return (kind == ShapeKind.BALLS ? BALLS : kind == ShapeKind.BOXES ? BOXES : 0) | (isMoved ? MOVED : 0);
    }

    static ShapeKind kind(int test) {
        return (test & BALLS) != 0 ? ShapeKind.BALLS : (test & BOXES) != 0 ? ShapeKind.BOXES : ShapeKind.POINTS;
    }

    /** Whether the candidates lie across a seam, and were moved by a period. */
    static boolean isMoved(int test) {
        return (test & MOVED) != 0;
    }
}
