package io.offgrid.internal.kernel;

import io.offgrid.internal.base.Bits;

/**
 * The kernels for a block, without the Vector API. They measure in one loop, which the JIT vectorizes by itself, and
 * select in another. Where they need more than ids, they select <i>notes</i>: the index of a subject above that of a
 * candidate, in one int. A third loop turns those into hits in place, so that offsets are worked out for the hits
 * alone.
 */
final class ScalarBlockScan {
    private static final int CANDIDATE_BITS = 16;
    private static final int CANDIDATE_MASK = (1 << CANDIDATE_BITS) - 1;

    private ScalarBlockScan() {}

    static void scanNeighbors(CandidateBlock block, boolean is3D, int subject, Hits hits) {
        int first = hits.count;
        if (hits.hasOffsets) {
            measureOthers(block, is3D, subject);
            hits.count = selectNotes(block, subject, block.froms[subject], block.tos[subject], hits.ids, first);
            fetch(block, is3D, hits, first);
        } else {
            hits.count = scanNeighborIds(block, is3D, subject, hits.ids, first);
        }
    }

    /** Unlike the vector kernel, this also serves a block with shifts. */
    static int scanNeighborIds(CandidateBlock block, boolean is3D, int subject, int[] out, int count) {
        measureOthers(block, is3D, subject);
        return selectIds(block, block.froms[subject], block.tos[subject], out, count);
    }

    /** Measures the candidates in a subject's range, and rules out the subject itself. */
    private static void measureOthers(CandidateBlock block, boolean is3D, int subject) {
        measure(block, is3D, subject, block.froms[subject], block.tos[subject]);
        block.squares[block.selves[subject]] = Float.NaN; // A NaN is within no limit.
    }

    static int scanPairs(CandidateBlock block, boolean is3D, int subject, int end, Hits hits) {
        int firstSubject = subject;
        int first = hits.count;
        float[] xs = block.candidates.xs;
        for (; subject < end && block.tos[subject] - block.froms[subject] <= hits.freeForKernel(); subject++) {
            int from = block.froms[subject];
            int to = block.tos[subject];
            xs[block.selves[subject]] = Float.NaN;
            measure(block, is3D, subject, from, to);
            hits.count = selectNotes(block, subject, from, to, hits.ids, hits.count);
        }
        // Some of the hits are these subjects, so they get their x back while the offsets are worked out.
        for (int i = firstSubject; hits.hasOffsets && i < subject; i++) {
            xs[block.selves[i]] = block.subjects.xs[i];
        }
        fetch(block, is3D, hits, first);
        for (int i = firstSubject; hits.hasOffsets && i < subject; i++) {
            xs[block.selves[i]] = Float.NaN;
        }
        return subject;
    }

    /** Each case has a loop of its own, because the JIT vectorizes none that has a branch. */
    private static void measure(CandidateBlock block, boolean is3D, int subject, int from, int to) {
        float x = block.subjects.xs[subject];
        float y = block.subjects.ys[subject];
        float z = block.subjects.zs[subject];
        if (block.hasShifts) {
            if (is3D) {
                measureShifted(block, x, y, z, from, to);
            } else {
                measureShifted(block, x, y, from, to);
            }
        } else if (is3D) {
            measure(block, x, y, z, from, to);
        } else {
            measure(block, x, y, from, to);
        }
    }

    private static void measure(CandidateBlock block, float x, float y, int from, int to) {
        ShapeColumns candidates = block.candidates;
        for (int i = from; i < to; i++) {
            float dx = candidates.xs[i] - x;
            float dy = candidates.ys[i] - y;
            block.squares[i] = dx * dx + dy * dy;
        }
    }

    private static void measure(CandidateBlock block, float x, float y, float z, int from, int to) {
        ShapeColumns candidates = block.candidates;
        for (int i = from; i < to; i++) {
            float dx = candidates.xs[i] - x;
            float dy = candidates.ys[i] - y;
            float dz = candidates.zs[i] - z;
            block.squares[i] = dx * dx + dy * dy + dz * dz;
        }
    }

    private static void measureShifted(CandidateBlock block, float x, float y, int from, int to) {
        ShapeColumns candidates = block.candidates;
        float[] shiftsX = block.shifts[0];
        float[] shiftsY = block.shifts[1];
        for (int i = from; i < to; i++) {
            float dx = candidates.xs[i] - x + shiftsX[i];
            float dy = candidates.ys[i] - y + shiftsY[i];
            block.squares[i] = dx * dx + dy * dy;
        }
    }

    private static void measureShifted(CandidateBlock block, float x, float y, float z, int from, int to) {
        ShapeColumns candidates = block.candidates;
        float[] shiftsX = block.shifts[0];
        float[] shiftsY = block.shifts[1];
        float[] shiftsZ = block.shifts[2];
        for (int i = from; i < to; i++) {
            float dx = candidates.xs[i] - x + shiftsX[i];
            float dy = candidates.ys[i] - y + shiftsY[i];
            float dz = candidates.zs[i] - z + shiftsZ[i];
            block.squares[i] = dx * dx + dy * dy + dz * dz;
        }
    }

    private static int selectNotes(CandidateBlock block, int subject, int from, int to, int[] notes, int count) {
        int limit = Bits.limit(block.distance);
        int firstNote = subject << CANDIDATE_BITS;
        for (int i = from; i < to; i++) {
            notes[count] = firstNote + i;
            count += Bits.oneIfNegative(Bits.within(block.squares[i], limit));
        }
        return count;
    }

    private static int selectIds(CandidateBlock block, int from, int to, int[] ids, int count) {
        int limit = Bits.limit(block.distance);
        for (int i = from; i < to; i++) {
            ids[count] = block.candidates.ids[i];
            count += Bits.oneIfNegative(Bits.within(block.squares[i], limit));
        }
        return count;
    }

    /** Replaces the notes from an index on by ids, and writes their owners and offsets if the hits have them. */
    private static void fetch(CandidateBlock block, boolean is3D, Hits hits, int first) {
        ShapeColumns subjects = block.subjects;
        ShapeColumns candidates = block.candidates;
        int[] notes = hits.ids;
        for (int hit = first, end = hits.count; hit < end; hit++) {
            int subject = notes[hit] >>> CANDIDATE_BITS;
            int candidate = notes[hit] & CANDIDATE_MASK;
            notes[hit] = candidates.ids[candidate];
            if (hits.owners != null) {
                hits.owners[hit] = subjects.ids[subject];
            }
            if (hits.hasOffsets) {
                hits.offsetsX[hit] = shifted(block, 0, candidate, candidates.xs[candidate] - subjects.xs[subject]);
                hits.offsetsY[hit] = shifted(block, 1, candidate, candidates.ys[candidate] - subjects.ys[subject]);
                if (is3D) {
                    hits.offsetsZ[hit] = shifted(block, 2, candidate, candidates.zs[candidate] - subjects.zs[subject]);
                }
            }
        }
    }

    private static float shifted(CandidateBlock block, int axis, int candidate, float offset) {
        return block.hasShifts ? offset + block.shifts[axis][candidate] : offset;
    }
}
