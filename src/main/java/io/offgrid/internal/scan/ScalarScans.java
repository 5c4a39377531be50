package io.offgrid.internal.scan;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;

/**
 * The cursors' kernels without the Vector API. Each has two loops. The first <i>notes</i> a hit in one int, as the index
 * of its subject above that of its candidate. The second turns the notes into hits in place, so that ids and offsets
 * are fetched for the hits alone.
 */
final class ScalarScans {
    private static final int CANDIDATE_BITS = 16;
    private static final int CANDIDATE_MASK = (1 << CANDIDATE_BITS) - 1;

    private final int step = Loops.step();

    int scanBalls(CandidateBlock block, boolean is3D, int range, int end, Hits hits) {
        int first = hits.count;
        int stop = noteBalls(block, is3D, range, end, hits);
        if (hits.hasOffsets) {
            fetchWithOffsets(block, is3D, hits, first);
        } else {
            fetchIds(block, hits, first);
        }
        return stop;
    }

    int scanEdges(CandidateBlock block, boolean is3D, int range, int end, Hits hits) {
        int first = hits.count;
        int stop = noteEdges(block, is3D, range, end, hits);
        fetchIds(block, hits, first);
        return stop;
    }

    int scanGaps(CandidateBlock block, boolean is3D, int range, int end, Hits hits) {
        int first = hits.count;
        int stop = noteGaps(block, is3D, range, end, hits);
        fetchIds(block, hits, first);
        return stop;
    }

    private int noteBalls(CandidateBlock block, boolean is3D, int range, int end, Hits hits) {
        ShapeColumns subjects = block.subjects;
        ShapeColumns candidates = block.candidates;
        int[] notes = hits.ids;
        int[] keys = block.isForPairs ? candidates.ranks : candidates.ids;
        int count = hits.count;
        for (; range < end; range += step) {
            int subject = block.owners[range];
            int from = block.froms[range];
            int to = block.tos[range];
            if (to - from > hits.room - Batches.PADDING - count) {
                break;
            }
            int key = block.isForPairs ? subjects.ranks[subject] : subjects.ids[subject];
            float x = subjects.xs[subject];
            float y = subjects.ys[subject];
            float z = subjects.zs[subject];
            float radius = subjects.hasRadii ? subjects.radii[subject] : 0;
            int limit = Bits.limit(block.distance + radius);
            for (int i = from; i < to; i++) {
                float dx = candidates.xs[i] - x;
                float dy = candidates.ys[i] - y;
                float squared = dx * dx + dy * dy;
                if (is3D) {
                    float dz = candidates.zs[i] - z;
                    squared += dz * dz;
                }
                if (candidates.hasRadii) {
                    limit = Bits.limit(block.distance + (radius + candidates.radii[i]));
                }
                int isHit = Bits.within(squared, limit);
                notes[count] = subject << CANDIDATE_BITS | i;
                count += Bits.oneIfNegative(isHit & isEligible(block, key, keys[i]));
            }
        }
        hits.count = count;
        return range;
    }

    private int noteEdges(CandidateBlock block, boolean is3D, int range, int end, Hits hits) {
        ShapeColumns subjects = block.subjects;
        ShapeColumns candidates = block.candidates;
        int[] notes = hits.ids;
        int[] keys = block.isForPairs ? candidates.ranks : candidates.ids;
        int count = hits.count;
        for (; range < end; range += step) {
            int subject = block.owners[range];
            int from = block.froms[range];
            int to = block.tos[range];
            if (to - from > hits.room - Batches.PADDING - count) {
                break;
            }
            int key = block.isForPairs ? subjects.ranks[subject] : subjects.ids[subject];
            float lowX = subjects.xs[subject];
            float highX = subjects.highXs[subject];
            float lowY = subjects.ys[subject];
            float highY = subjects.highYs[subject];
            float lowZ = subjects.zs[subject];
            float highZ = subjects.highZs[subject];
            float tolerance = block.distance;
            for (int i = from; i < to; i++) {
                int isHit = ~(Bits.exceedsBy(candidates.xs[i], highX, tolerance)
                        | Bits.exceedsBy(lowX, candidates.highXs[i], tolerance)
                        | Bits.exceedsBy(candidates.ys[i], highY, tolerance)
                        | Bits.exceedsBy(lowY, candidates.highYs[i], tolerance));
                if (is3D) {
                    isHit &= ~(Bits.exceedsBy(candidates.zs[i], highZ, tolerance)
                            | Bits.exceedsBy(lowZ, candidates.highZs[i], tolerance));
                }
                notes[count] = subject << CANDIDATE_BITS | i;
                count += Bits.oneIfNegative(isHit & isEligible(block, key, keys[i]));
            }
        }
        hits.count = count;
        return range;
    }

    private int noteGaps(CandidateBlock block, boolean is3D, int range, int end, Hits hits) {
        ShapeColumns subjects = block.subjects;
        ShapeColumns candidates = block.candidates;
        int[] notes = hits.ids;
        int[] keys = block.isForPairs ? candidates.ranks : candidates.ids;
        int count = hits.count;
        for (; range < end; range += step) {
            int subject = block.owners[range];
            int from = block.froms[range];
            int to = block.tos[range];
            if (to - from > hits.room - Batches.PADDING - count) {
                break;
            }
            int key = block.isForPairs ? subjects.ranks[subject] : subjects.ids[subject];
            float lowX = subjects.xs[subject];
            float highX = subjects.highXs[subject];
            float lowY = subjects.ys[subject];
            float highY = subjects.highYs[subject];
            float lowZ = subjects.zs[subject];
            float highZ = subjects.highZs[subject];
            float radius = subjects.hasRadii ? subjects.radii[subject] : 0;
            for (int i = from; i < to; i++) {
                float dx = Bits.gap(lowX, highX, candidates.xs[i], candidates.highXs[i]);
                float dy = Bits.gap(lowY, highY, candidates.ys[i], candidates.highYs[i]);
                float squared = dx * dx + dy * dy;
                if (is3D) {
                    float dz = Bits.gap(lowZ, highZ, candidates.zs[i], candidates.highZs[i]);
                    squared += dz * dz;
                }
                float radii = candidates.hasRadii ? radius + candidates.radii[i] : radius;
                int isHit = Bits.within(squared, Bits.limit(block.distance + radii));
                notes[count] = subject << CANDIDATE_BITS | i;
                count += Bits.oneIfNegative(isHit & isEligible(block, key, keys[i]));
            }
        }
        hits.count = count;
        return range;
    }

    /** The verdict that a subject may report a candidate. The keys are their ranks for pairs, and otherwise ids. */
    private static int isEligible(CandidateBlock block, int subjectKey, int candidateKey) {
        return block.isForPairs ? subjectKey - candidateKey : -(subjectKey ^ candidateKey);
    }

    private static void fetchIds(CandidateBlock block, Hits hits, int first) {
        int[] notes = hits.ids;
        for (int hit = first, end = hits.count; hit < end; hit++) {
            int note = notes[hit];
            notes[hit] = block.candidates.ids[note & CANDIDATE_MASK];
            if (block.isForPairs) {
                hits.owners[hit] = block.subjects.ids[note >>> CANDIDATE_BITS];
            }
        }
    }

    private static void fetchWithOffsets(CandidateBlock block, boolean is3D, Hits hits, int first) {
        ShapeColumns subjects = block.subjects;
        ShapeColumns candidates = block.candidates;
        int[] notes = hits.ids;
        for (int hit = first, end = hits.count; hit < end; hit++) {
            int subject = notes[hit] >>> CANDIDATE_BITS;
            int candidate = notes[hit] & CANDIDATE_MASK;
            notes[hit] = candidates.ids[candidate];
            hits.offsetsX[hit] = candidates.xs[candidate] - subjects.xs[subject];
            hits.offsetsY[hit] = candidates.ys[candidate] - subjects.ys[subject];
            if (is3D) {
                hits.offsetsZ[hit] = candidates.zs[candidate] - subjects.zs[subject];
            }
            if (block.isForPairs) {
                hits.owners[hit] = subjects.ids[subject];
            }
        }
    }

    /** It measures in one loop, which the JIT vectorizes by itself, and selects in another. */
    void scanNeighbors(CandidateBlock block, boolean is3D, int subject, int from, int to, Hits hits) {
        ShapeColumns subjects = block.subjects;
        float x = subjects.xs[subject];
        float y = subjects.ys[subject];
        if (is3D) {
            measure(block, x, y, subjects.zs[subject], from, to);
        } else {
            measure(block, x, y, from, to);
        }
        block.squares[block.selves[subject]] = Float.NaN; // A NaN is within no limit, so the subject is left out.
        int first = hits.count;
        if (hits.hasOffsets) {
            hits.count = selectNotes(block, subject << CANDIDATE_BITS, from, to, hits.ids, first);
            fetchWithOffsets(block, is3D, hits, first);
        } else {
            hits.count = selectIds(block, from, to, hits.ids, first);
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

    private static int selectNotes(CandidateBlock block, int firstNote, int from, int to, int[] notes, int count) {
        int limit = Bits.limit(block.distance);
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
}
