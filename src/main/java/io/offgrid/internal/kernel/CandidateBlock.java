package io.offgrid.internal.kernel;

import java.util.Arrays;

/**
 * What the cursors give a kernel for points: some subjects, the points near them sorted into bins along x, and for each
 * subject one range of those candidates. A kernel may read past a range, because the candidates that follow are out of
 * the subject's reach or have an x of NaN.
 */
public final class CandidateBlock {
    public final ShapeColumns subjects;
    public final ShapeColumns candidates;

    // By subject: its first candidate, and where its candidates end.
    public final int[] froms;
    public final int[] tos;

    /** How far apart a match may be. */
    public float distance;

    /**
     * By axis and candidate, what to add to a direct offset so that it leads across the seam: 0, or a period of either
     * sign. They mean nothing unless {@link #hasShifts} is true.
     */
    public final float[][] shifts;

    public boolean hasShifts;

    /**
     * The index of each subject among the candidates. A subject that is no candidate has an index in the padding, where
     * a write does no harm. It is not filled for a sweep's vector kernel, which compares ids instead.
     */
    public final int[] selves;

    /** For scalar kernels, the squared distance from the current subject to each candidate. */
    final float[] squares;

    public CandidateBlock(ShapeColumns subjects, ShapeColumns candidates, int shiftedAxes) {
        this.subjects = subjects;
        this.candidates = candidates;
        froms = new int[subjects.ids.length];
        tos = new int[subjects.ids.length];
        selves = new int[subjects.ids.length];
        squares = new float[candidates.ids.length];
        shifts = new float[3][];
        // The other axes are never read, and another array stands in for them.
        Arrays.setAll(shifts, axis -> axis < shiftedAxes ? new float[squares.length] : squares);
    }
}
