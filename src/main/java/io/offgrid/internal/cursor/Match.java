package io.offgrid.internal.cursor;

import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.scan.Hits;
import io.offgrid.internal.scan.Kernel;
import io.offgrid.internal.scan.Notes;
import io.offgrid.internal.scan.Probes;
import io.offgrid.internal.scan.Ranges;
import io.offgrid.internal.scan.VectorSupport;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;

/** Which kernel compares a probe with a kind of entry. Each choice gives the answers of {@link Probe#matches}. */
public enum Match {
    ROUND,
    OVERLAP,
    GENERAL,

    /** The general kernel with some room, for probes that a seam has rounded. Its hits must be tested again by id. */
    ROUGH;

    /** The widest gap whose square is 0 in float. */
    private static final float VANISHING_GAP = 0x1p-75f;

    /** Pass {@code isRound} only if every probe that shares the choice has a core of size zero. */
    public static Match of(Probe probe, boolean isRound, ShapeKind entries) {
        if (entries == ShapeKind.BALLS) {
            return isRound ? ROUND : GENERAL;
        }
        if (entries == ShapeKind.POINTS && isRound && !probe.comparesEdges) {
            return ROUND;
        }
        return probe.radius == 0 && probe.distance == 0 ? OVERLAP : GENERAL;
    }

    /** The choice for entries across a seam. Shifted offsets are exact for round shapes alone. */
    public Match acrossSeam() {
        return this == ROUND ? ROUND : ROUGH;
    }

    /** What the kernel takes for {@link Probes#distance}, given the most that two radii add up to. */
    public float distanceFor(Probe probe, float radii) {
        if (this != OVERLAP) {
            return this == ROUGH ? probe.roomyDistance(radii) : probe.distance;
        }
        return probe.comparesEdges ? 0 : VANISHING_GAP;
    }

    public void run(SortedSlots sorted, SortedTable table, Ranges ranges, Probes probes, Hits hits) {
        assert hits.hasRoom() && (hits.owners != null || !hits.hasOffsets);
        if (hits.hasOffsets && this == ROUND && table.kind == ShapeKind.POINTS && !probes.isFiltered) {
            VectorSupport.KERNEL.pairs(sorted, ranges, probes, hits);
            return;
        }
        Notes.fetch(
                sorted,
                probes,
                hits,
                note(sorted, table, ranges, probes, hits),
                this == ROUND && hits.hasOffsets,
                !VectorSupport.isVectorized());
    }

    private int note(SortedSlots sorted, SortedTable table, Ranges ranges, Probes probes, Hits hits) {
        Kernel kernel = VectorSupport.KERNEL;
        if (this == OVERLAP) {
            return kernel.overlaps(sorted, table, ranges, probes, hits.ids, hits.count, hits.room);
        }
        if (this != ROUND) {
            return kernel.gaps(sorted, table, ranges, probes, hits.ids, hits.count, hits.room);
        }
        if (table.kind == ShapeKind.BALLS) {
            return kernel.balls(sorted, ranges, probes, hits.ids, hits.count, hits.room);
        }
        return sorted.is3D
                ? kernel.points3D(sorted, ranges, probes, hits.ids, hits.count, hits.room)
                : kernel.points2D(sorted, ranges, probes, hits.ids, hits.count, hits.room);
    }
}
