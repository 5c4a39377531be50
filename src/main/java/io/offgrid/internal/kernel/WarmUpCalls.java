package io.offgrid.internal.kernel;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.Store;
import java.util.Arrays;
import java.util.List;

/**
 * The calls that warm up the vector kernels. They take every branch of every kernel both ways, because C2 compiles a
 * branch that it never saw taken as a trap back to the interpreter, where vectors allocate again. That also links
 * every call of the Vector API, which is incubating, so a JDK that lacks one fails here and not hours into a game.
 *
 * <p>Each kernel has a loop of its own that calls it directly. The kernel then grows hot long before any caller, and is
 * compiled by itself, for all later callers to use.
 */
public final class WarmUpCalls {
    /** The length of a range that takes more than one step of a kernel. */
    public static final int LONG_RANGE = 9;

    /**
     * A grid has a case for each combination of two flags. Every choice that a kernel branches on, other than the
     * number of axes, is derived from them.
     */
    private static final int CASES_PER_GRID = 4;

    private WarmUpCalls() {}

    /** The arguments of one call. The values that the kernels read do not matter, since none branches on them. */
    private static final class Case {
        final SortedSlots sorted;
        final boolean hasRadii;
        final Probe probe;
        final SlotRanges rows = new SlotRanges(2);
        final CandidateBlock block;
        final SubjectRanges list;
        final int subjectCount;
        final Hits hits;

        Case(Store store, boolean hasRadii, boolean hasMaskAndShifts) {
            this.hasRadii = hasRadii;
            sorted = store.sorted;
            probe = new Probe(store.space);
            rows.ranges[1] = LONG_RANGE;
            rows.ranges[3] = 1;
            rows.length = 4;
            rows.layerMask = hasMaskAndShifts ? 1 : 0;

            int length = 2 * (LONG_RANGE + Batches.PADDING);
            var shapes = new ShapeColumns(store, length, true);
            shapes.setKind(hasRadii ? ShapeKind.BALLS : ShapeKind.POINTS);
            block = new CandidateBlock(shapes, shapes, store.space.dimensions);
            block.hasShifts = hasMaskAndShifts;
            // The first range is long, the second is empty, and the third, where it is scanned, does not fit.
            block.tos[0] = LONG_RANGE;
            block.tos[2] = length;
            subjectCount = hasRadii ? 3 : 2;
            list = new SubjectRanges(store, shapes);
            list.kind = hasRadii ? ShapeKind.BALLS : hasMaskAndShifts ? ShapeKind.BOXES : ShapeKind.POINTS;
            hits = Hits.withArrays(length, store.space.dimensions, true);
            hits.hasOffsets = hasRadii == hasMaskAndShifts;
        }

        SubjectRanges refilledList() {
            list.clear();
            list.add(0, 0, LONG_RANGE);
            list.add(0, 0, 1);
            return list;
        }

        Hits emptyHits() {
            hits.count = 0;
            return hits;
        }
    }

    /** Returns a loop for each kernel. The grids must allow bodies, and have room for {@link #LONG_RANGE} entries. */
    public static List<Runnable> over(Kernel kernel, List<Store> grids) {
        Case[] cases = new Case[grids.size() * CASES_PER_GRID];
        Arrays.setAll(cases, i -> new Case(grids.get(i / CASES_PER_GRID), (i & 1) != 0, (i & 2) != 0));
        return List.of(
                () -> {
                    for (Case c : cases) {
                        kernel.matchBall(c.sorted, c.hasRadii, c.rows, c.probe, c.hits.ids, 0);
                    }
                },
                () -> {
                    for (Case c : cases) {
                        kernel.matchEdges(c.sorted, 0, c.rows, c.probe, c.hits.ids, 0);
                    }
                },
                () -> {
                    for (Case c : cases) {
                        kernel.matchGaps(c.sorted, 0, c.hasRadii, c.rows, c.probe, c.hits.ids, 0);
                    }
                },
                () -> {
                    for (Case c : cases) {
                        kernel.scanBalls(c.sorted, c.refilledList());
                    }
                },
                () -> {
                    for (Case c : cases) {
                        kernel.scanEdges(c.sorted, c.refilledList());
                    }
                },
                () -> {
                    for (Case c : cases) {
                        kernel.scanGaps(c.sorted, c.refilledList());
                    }
                },
                () -> {
                    for (Case c : cases) {
                        kernel.scanNeighbors(c.block, c.sorted.is3D, 0, c.emptyHits());
                    }
                },
                () -> {
                    for (Case c : cases) {
                        kernel.scanNeighborIds(c.block, c.sorted.is3D, 0, c.hits.ids, 0);
                    }
                },
                () -> {
                    for (Case c : cases) {
                        kernel.scanPairs(c.block, c.sorted.is3D, 0, c.subjectCount, c.emptyHits());
                    }
                });
    }
}
