package io.offgrid.internal.sort;

import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * Decides which size classes share a table. Each table costs every query a visit, and a large entry makes every query
 * of its table look farther, so a class joins the table where it adds the fewest candidates, unless a new one is
 * cheaper.
 */
final class SizeClassMerger {
    /** What a visit to a table costs, in candidates, by dimension. */
    private static final int[] VISIT = {0, 0, 20, 50};

    /** The side of a typical query plus what cells round it up by, in cells. */
    private static final double QUERY_CELLS = 1.0;

    /** The fewest entries per cell that the cost estimate assumes, since far outliers make any world look empty. */
    private static final double MIN_LOAD = 0.1;

    /** With fewer entries, a wrong guess at their density costs less than a sample. */
    private static final int MIN_TO_SAMPLE = 1024;

    /** The first {@link #count} plans are in use, largest first. */
    final TablePlan[] plans;

    int count;

    private final Space space;
    private final SizeClasses classes;
    private final DensitySample sample;
    private final TablePlan[] planOfClass;
    private final double[] sides = new double[3];
    private double sharePerVolume;

    SizeClassMerger(Store store, SizeClasses classes, DensitySample sample) {
        this.classes = classes;
        this.sample = sample;
        space = store.space;
        plans = new TablePlan[store.sorted.maxTablesPerGroup()];
        Arrays.setAll(plans, number -> new TablePlan(space));
        planOfClass = new TablePlan[classes.count];
    }

    TablePlan planOf(int sizeClass) {
        return planOfClass[sizeClass];
    }

    void run(EntryStats stats, int entries) {
        measure(stats, entries);
        count = 0;
        for (int sizeClass = 0; sizeClass < classes.count; sizeClass++) {
            int members = stats.classCounts[sizeClass];
            if (members > 0) {
                TablePlan plan = cheapestFor(sizeClass, members);
                plan.entries += members;
                for (int axis = 0; axis < space.dimensions; axis++) {
                    plan.extents[axis] = Math.max(plan.extents[axis], classes.extent(sizeClass, axis));
                }
                planOfClass[sizeClass] = plan;
            }
        }
        sortLargestFirst();
    }

    private void measure(EntryStats stats, int entries) {
        double leastPerCell = MIN_LOAD / entries;
        if (entries >= MIN_TO_SAMPLE && stats.hasBodiesOfSeveralClasses()) {
            sample.sample(null);
            Arrays.fill(sides, space.cellSize);
            leastPerCell = Math.max(
                    leastPerCell,
                    sample.shareIn(sides) / 2); // halved, so that evenly spread entries go by their bounds
        }
        Box anchors = stats.anchors;
        double volume = 1;
        double cellVolume = 1;
        for (int axis = 0; axis < space.dimensions; axis++) {
            sides[axis] = Math.max((double) anchors.high(axis) - anchors.low(axis), space.cellSize);
            volume *= sides[axis];
            cellVolume *= space.cellSize;
        }
        sharePerVolume = Math.max(1 / volume, leastPerCell / cellVolume);
    }

    private TablePlan cheapestFor(int sizeClass, int members) {
        ShapeKind kind = classes.kind(sizeClass);
        TablePlan cheapest = null;
        double least = Double.POSITIVE_INFINITY;
        int ofKind = 0;
        for (int number = 0; number < count; number++) {
            TablePlan plan = plans[number];
            if (plan.kind == kind) {
                ofKind++;
                double added = (plan.entries + members) * shareMet(plan, sizeClass) - plan.entries * shareMet(plan, 0);
                if (added < least) {
                    cheapest = plan;
                    least = added;
                }
            }
        }
        if (ofKind == SortedSlots.MAX_TABLES_PER_KIND) {
            return cheapest;
        }
        TablePlan fresh = plans[count];
        fresh.reset(kind);
        if (cheapest != null && least <= VISIT[space.dimensions] + members * shareMet(fresh, sizeClass)) {
            return cheapest;
        }
        count++;
        return fresh;
    }

    /** The share of a table's entries that a query would meet if a class joined it. Class 0 adds no size. */
    private double shareMet(TablePlan plan, int sizeClass) {
        double share = sharePerVolume;
        for (int axis = 0; axis < space.dimensions; axis++) {
            double extent = Math.max(plan.extents[axis], classes.extent(sizeClass, axis));
            share *= Math.min(extent + QUERY_CELLS * space.cellSize, sides[axis]);
        }
        return Math.min(share, 1);
    }

    /**
     * Orders the tables by falling size. An entry looks for its pairs in the tables before its own, so the smaller
     * table's entries do the searching, which takes fewer searches.
     */
    private void sortLargestFirst() {
        for (int number = 1; number < count; number++) {
            TablePlan plan = plans[number];
            int to = number;
            for (; to > 0 && plans[to - 1].entries < plan.entries; to--) {
                plans[to] = plans[to - 1];
            }
            plans[to] = plan;
        }
    }
}
