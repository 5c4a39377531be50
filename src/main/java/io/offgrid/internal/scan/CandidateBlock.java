package io.offgrid.internal.scan;

/**
 * What the cursors give a kernel: some subjects, the candidates near them, and for each subject the ranges of candidates
 * to test. A range may be empty. A kernel may read a vector's length past a range, because the candidates there
 * are out of the subject's reach or have an x of NaN.
 */
public final class CandidateBlock {
    /** A rank above that of every slot. */
    public static final int HIGHEST_RANK = 1 << 30;

    public final ShapeColumns subjects;
    public final ShapeColumns candidates;

    // By range: the index of its subject, its first candidate and its end.
    public final int[] owners;
    public final int[] froms;
    public final int[] tos;

    /** How far apart a match may be: the two shapes, or for {@link Kernel#scanEdges} each pair of edges. */
    public float distance;

    /**
     * For pairs, a candidate counts only if its rank is above the subject's, which gives each pair once, and each hit
     * comes with its owner. Otherwise every candidate counts but the subject itself.
     */
    public final boolean isForPairs;

    /** For a sweep with scalar kernels, the index of each subject among the candidates, or else one past them all. */
    public final int[] selves;

    /** For a sweep with scalar kernels, the squared distance from the current subject to each candidate. */
    final float[] squares;

    public CandidateBlock(ShapeColumns subjects, ShapeColumns candidates, int maxRanges, boolean isForPairs) {
        this.subjects = subjects;
        this.candidates = candidates;
        this.isForPairs = isForPairs;
        owners = new int[maxRanges];
        froms = new int[maxRanges];
        tos = new int[maxRanges];
        selves = new int[isForPairs ? 0 : subjects.ids.length];
        squares = new float[isForPairs ? 0 : candidates.ids.length];
    }
}
