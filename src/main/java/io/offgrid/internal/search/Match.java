package io.offgrid.internal.search;

import io.offgrid.internal.geometry.Kind;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.kernel.Hits;
import io.offgrid.internal.kernel.Kernel;
import io.offgrid.internal.kernel.Notes;
import io.offgrid.internal.kernel.Probes;
import io.offgrid.internal.kernel.Ranges;
import io.offgrid.internal.kernel.VectorSupport;
import io.offgrid.internal.store.Runs;
import io.offgrid.internal.store.Table;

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
    public static Match of(Probe probe, boolean isRound, Kind entries) {
        if (entries == Kind.BALLS) {
            return isRound ? ROUND : GENERAL;
        }
        if (entries == Kind.POINTS && isRound && !probe.comparesEdges) {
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

    public void run(Runs runs, Table table, Ranges ranges, Probes probes, Hits hits) {
        assert hits.hasRoom() && (hits.owners != null || !hits.hasOffsets);
        if (hits.hasOffsets && this == ROUND && table.kind == Kind.POINTS && !probes.isFiltered) {
            VectorSupport.KERNEL.pairs(runs, ranges, probes, hits);
            return;
        }
        Notes.fetch(
                runs,
                probes,
                hits,
                note(runs, table, ranges, probes, hits),
                this == ROUND && hits.hasOffsets,
                !VectorSupport.isVectorized());
    }

    /** For a single probe: writes slots in place of ids, from the start of the hits, and returns their number. */
    int findSlots(Runs runs, Table table, Ranges ranges, Probes probes, Hits hits) {
        int end = note(runs, table, ranges, probes, hits);
        return Notes.keepAllowed(runs, probes, hits.ids, 0, end, !VectorSupport.isVectorized());
    }

    private int note(Runs runs, Table table, Ranges ranges, Probes probes, Hits hits) {
        Kernel kernel = VectorSupport.KERNEL;
        if (this == OVERLAP) {
            return kernel.overlaps(runs, table, ranges, probes, hits.ids, hits.count, hits.room);
        }
        if (this != ROUND) {
            return kernel.gaps(runs, table, ranges, probes, hits.ids, hits.count, hits.room);
        }
        if (table.kind == Kind.BALLS) {
            return kernel.balls(runs, ranges, probes, hits.ids, hits.count, hits.room);
        }
        return runs.is3D
                ? kernel.points3D(runs, ranges, probes, hits.ids, hits.count, hits.room)
                : kernel.points2D(runs, ranges, probes, hits.ids, hits.count, hits.room);
    }
}
