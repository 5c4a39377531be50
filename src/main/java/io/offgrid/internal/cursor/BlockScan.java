package io.offgrid.internal.cursor;

import static io.offgrid.internal.scan.VectorSupport.KERNEL;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.scan.CandidateBlock;
import io.offgrid.internal.scan.Hits;
import io.offgrid.internal.scan.IdTests;
import io.offgrid.internal.store.Store;

/** Runs the kernels over the ranges of some subjects of a {@link RowBlock}, as far as the hits have room. */
final class BlockScan {

    /** The widest gap whose square is 0 in float. Shapes that far apart pass the distance test at distance 0. */
    private static final float VANISHING_GAP = 0x1p-75f;

    private final Store store;
    private final RowBlock rows;
    private final CandidateBlock block;

    private final IdTests idTests;
    private final CenterOffsets offsets;
    private final Probe subject;
    private float distance;

    // The ranges that are left.
    private int range;
    private int end;

    /** The length to which {@link #scanNeighbors} extends a range. */
    private int usualLength;

    BlockScan(Store store, RowBlock rows, IdTests idTests, CenterOffsets offsets) {
        this.store = store;
        this.rows = rows;
        this.idTests = idTests;
        this.offsets = offsets;
        block = rows.block;
        subject = new Probe(store.space);
    }

    void start(float distance) {
        this.distance = distance;
        subject.within(distance);
        range = 0;
        end = 0;
    }

    /** Turns to the subjects between two indexes. */
    void select(int firstSubject, int endSubject) {
        range = rows.firstRanges[firstSubject];
        end = rows.firstRanges[endSubject];
    }

    boolean hasMore() {
        return range < end;
    }

    /** Whether the hits have room for the next range. */
    boolean fits(Hits hits) {
        return block.tos[range] - block.froms[range] <= hits.room - Batches.PADDING - hits.count;
    }

    /** Adds the hits of one or more ranges. The first must {@linkplain #fits fit}. */
    void scan(ShapeKind subjectKind, Hits hits) {
        if (!block.isForPairs && subjectKind == ShapeKind.POINTS && rows.tests[range] == RangeTest.PLAIN_POINTS) {
            scanNeighbors(hits);
        } else {
            scanRanges(subjectKind, hits);
        }
    }

    /**
     * Scans one range of points for a point. Ranges are extended to a length that seldom changes, because the processor
     * then predicts the ends of the loops. The added candidates lie beyond the subject's reach, and cannot match.
     */
    private void scanNeighbors(Hits hits) {
        int from = block.froms[range];
        int needed = block.tos[range] - from;
        if (needed > usualLength || needed < usualLength - usualLength / 4 - Batches.PADDING) {
            usualLength = (needed + Batches.PADDING - 1) & -Batches.PADDING;
        }
        boolean mayExtend = rows.hasOneSection && usualLength <= hits.room - Batches.PADDING - hits.count;
        int to = mayExtend ? Math.min(from + usualLength, rows.endOfCandidates()) : from + needed;
        assert StepCounter.add(to - from);
        block.distance = distance;
        KERNEL.scanNeighbors(block, store.space.is3D, block.owners[range++], from, to, hits);
    }

    private void scanRanges(ShapeKind subjectKind, Hits hits) {
        int first = range;
        int firstHit = hits.count;
        int test = rows.tests[first];
        boolean isMoved = RangeTest.isMoved(test);
        ShapeKind kind = RangeTest.kind(test);
        boolean areRound = kind != ShapeKind.BOXES && subjectKind != ShapeKind.BOXES;
        int stop = isMoved ? first + 1 : rows.hasOneSection ? end : endOfTest(test);
        block.candidates.setKind(kind);
        // Moving has rounded the candidates, so they get some room here and the exact test afterward. The room depends
        // on the sum of two radii, which is at most a period.
        block.distance = isMoved ? store.space.reachBeyond(distance, store.space.shortestPeriod) : distance;
        if (areRound) {
            range = KERNEL.scanBalls(block, store.space.is3D, first, stop, hits);
        } else if (distance == 0 && kind != ShapeKind.BALLS && subjectKind != ShapeKind.BALLS) {
            block.distance += VANISHING_GAP;
            range = KERNEL.scanEdges(block, store.space.is3D, first, stop, hits);
        } else {
            range = KERNEL.scanGaps(block, store.space.is3D, first, stop, hits);
        }
        assert countSteps(first);
        if (isMoved || (hits.hasOffsets && !areRound)) {
            finishByIds(block.subjects.ids[block.owners[first]], isMoved, hits, firstHit);
        }
    }

    private int endOfTest(int test) {
        int stop = range + 1;
        while (stop < end && rows.tests[stop] == test) {
            stop++;
        }
        return stop;
    }

    /** Does what the block's values cannot: the exact test across a seam, and offsets between the centers of boxes. */
    private void finishByIds(int subjectId, boolean isMoved, Hits hits, int firstHit) {
        if (isMoved && hits.count > firstHit) {
            store.entries.loadShape(subjectId, subject);
            hits.count = idTests.keepMatching(subject, hits.ids, firstHit, hits.count);
        }
        offsets.write(subjectId, hits, firstHit);
    }

    /** Always returns true, so that it can stand in an assertion and cost nothing outside tests. */
    private boolean countSteps(int first) {
        for (int at = first; at < range; at++) {
            StepCounter.add(block.tos[at] - block.froms[at]);
        }
        return true;
    }
}
