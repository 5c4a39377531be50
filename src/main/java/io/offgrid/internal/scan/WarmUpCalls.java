package io.offgrid.internal.scan;

import static io.offgrid.internal.scan.VectorSupport.KERNEL;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.util.ArrayList;
import java.util.List;

/**
 * A drill per kernel, which calls it in every way that it can branch. A branch that a kernel never took is compiled as
 * a trap back to the interpreter, where vectors allocate again.
 *
 * <p>Each drill is a loop of its own that calls its kernel directly. The kernel then grows hot long before any caller,
 * and is compiled by itself, for all later callers to use.
 */
public final class WarmUpCalls {
    /** Slots in a range: more than one step of a scan. */
    private static final int LONG = 9;

    /** A world's arguments for one call. The long cases fill their targets, and the short ones end first. */
    private static final class Case {
        final SortedSlots sorted;
        final SortedTable points;
        final SortedTable other;
        final boolean isLong;
        final boolean isFlagged;
        final int room;
        final Probe probe;
        final Probes probes = new Probes();
        final Ranges ranges = new Ranges(2);
        final SlotRanges rows = new SlotRanges(2);
        final Block block;
        final Hits hits = new Hits();

        Case(Store store, boolean isLong, boolean isFlagged) {
            this.isLong = isLong;
            this.isFlagged = isFlagged;
            sorted = store.sorted;
            points = sorted.tables[0];
            other = sorted.tables[isFlagged ? 1 : isLong ? 2 : 0];
            assert points.kind == ShapeKind.POINTS
                    && sorted.tables[1].kind == ShapeKind.BALLS
                    && points.size() >= 2 * LONG;
            assert sorted.tables[2].kind == ShapeKind.BOXES;
            room = isLong && isFlagged ? LONG : Batches.SIZE;
            probe = new Probe(store.space);
            probe.within(Float.POSITIVE_INFINITY);
            probes.distance = Float.POSITIVE_INFINITY;
            rows.ranges[1] = isLong ? LONG : 1;
            rows.ranges[3] = 1;
            rows.length = isLong ? 4 : 2;
            rows.layerMask = isFlagged ? 1 : 0;
            block = new Block(store);
            hits.start(new int[Batches.SIZE], Batches.SIZE);
            hits.owners = new int[Batches.SIZE];
            hits.setOffsets(new float[3][Batches.SIZE], sorted.is3D);
            hits.hasOffsets = isFlagged;
        }

        Ranges ranges() {
            ranges.clear();
            ranges.add(0, isLong ? LONG : 1, 0);
            ranges.add(0, isLong ? 1 : 0, 0);
            return ranges;
        }

        Block block(int count) {
            block.count = count;
            return block;
        }
    }

    private WarmUpCalls() {}

    /** Each world has a direct table of points, in several full rows along every axis, then one of balls and one of boxes. */
    public static List<Runnable> over(List<Store> worlds) {
        Case[] flat = cases(worlds, false);
        Case[] solid = cases(worlds, true);
        Case[] all = new Case[flat.length + solid.length];
        System.arraycopy(flat, 0, all, 0, flat.length);
        System.arraycopy(solid, 0, all, flat.length, solid.length);
        return List.of(
                () -> {
                    for (Case c : all) {
                        KERNEL.matchBall(c.sorted, c.isLong, c.rows, c.probe, c.hits.ids, 0);
                    }
                },
                () -> {
                    for (Case c : all) {
                        KERNEL.matchEdges(c.sorted, 0, c.rows, c.probe, c.hits.ids, 0);
                    }
                },
                () -> {
                    for (Case c : all) {
                        KERNEL.matchGaps(c.sorted, 0, c.isLong, c.rows, c.probe, c.hits.ids, 0);
                    }
                },
                () -> {
                    for (Case c : flat) {
                        KERNEL.points2D(c.sorted, c.ranges(), c.probes, c.hits.ids, 0, c.room);
                    }
                },
                () -> {
                    for (Case c : solid) {
                        KERNEL.points3D(c.sorted, c.ranges(), c.probes, c.hits.ids, 0, c.room);
                    }
                },
                () -> {
                    for (Case c : all) {
                        c.hits.start(c.hits.ids, c.room);
                        KERNEL.pairs(c.sorted, c.ranges(), c.probes, c.hits);
                    }
                },
                () -> {
                    for (Case c : all) {
                        KERNEL.balls(c.sorted, c.ranges(), c.probes, c.hits.ids, 0, c.room);
                    }
                },
                () -> {
                    for (Case c : all) {
                        KERNEL.overlaps(c.sorted, c.other, c.ranges(), c.probes, c.hits.ids, 0, c.room);
                    }
                },
                () -> {
                    for (Case c : all) {
                        KERNEL.gaps(c.sorted, c.other, c.ranges(), c.probes, c.hits.ids, 0, c.room);
                    }
                },
                () -> {
                    for (Case c : all) {
                        Block block = c.block(c.room == LONG ? c.block.capacity : 0);
                        KERNEL.gather(c.sorted, c.ranges(), c.probe, c.isFlagged ? 1 : 0, block);
                    }
                },
                () -> {
                    for (Case c : flat) {
                        KERNEL.neighbors2D(c.block(c.isLong ? LONG : 1), 0, 0, 1, 0, c.hits.ids);
                    }
                },
                () -> {
                    for (Case c : solid) {
                        KERNEL.neighbors3D(c.block(c.isLong ? LONG : 1), 0, 0, 0, 1, 0, c.hits.ids);
                    }
                },
                () -> {
                    for (Case c : all) {
                        KERNEL.neighborsWithOffsets(c.block(c.isLong ? LONG : 1), 0, 0, 0, 1, 0, c.hits);
                    }
                },
                () -> {
                    for (Case c : all) {
                        c.hits.count = 0;
                        KERNEL.pairsInBlock(c.block, 0, 1, 1 + (c.isLong ? LONG : 1), 1, c.hits);
                    }
                });
    }

    private static Case[] cases(List<Store> worlds, boolean is3D) {
        List<Case> cases = new ArrayList<>();
        for (Store world : worlds) {
            for (int variant = 0; variant < 4 && world.space.is3D == is3D; variant++) {
                cases.add(new Case(world, variant >= 2, variant % 2 == 1));
            }
        }
        return cases.toArray(Case[]::new);
    }
}
