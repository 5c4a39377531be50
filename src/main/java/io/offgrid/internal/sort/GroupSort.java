package io.offgrid.internal.sort;

import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.store.Chains;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.LayerGroups;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.Store;

/**
 * Sorts the {@linkplain LayerGroups groups} from one on, each into tables of its own. The tables of a group follow
 * those of the group before, so the earlier groups stay as they are, and the cost follows the entries that are sorted.
 */
public final class GroupSort {
    private final Store store;
    private final LayerGroups groups;
    private final ParallelPasses passes;
    private final CellSort sort;
    private final IdBatch batch;

    /** Null in a grid in float. */
    private final GroupProjection projection;

    /** The ids that are in no index, between {@link #takeOut} and {@link #sort}. Without groups, all present ones. */
    private final IdSet waiting;

    /** The ids of the separate group being sorted, and otherwise empty. Null without groups. */
    private final IdSet members;

    public GroupSort(SlabLayout layout, ParallelPasses passes, IdBatch[] batches) {
        this.passes = passes;
        store = layout.store;
        groups = store.spec.groups();
        sort = new CellSort(store, passes, batches, layout.spareCounts);
        batch = batches[0];
        projection = store.space.isDouble ? new GroupProjection(store, batch) : null;
        waiting = groups.rest == 0 ? store.entries.present : layout.waiting;
        members = layout.groupMembers;
    }

    /** At least the number of entries in the groups from one on. */
    public int sizeFrom(int firstGroup) {
        return firstGroup == 0
                ? store.size()
                : store.sorted.end() - store.sorted.firstSlotOf(firstGroup) + store.chained();
    }

    /** Takes the entries of the groups from one on out of their indexes. Call it before any stored value changes. */
    public void takeOut(int firstGroup) {
        store.written();
        if (firstGroup == 0) {
            store.clearIndexes();
            return;
        }
        SortedSlots sorted = store.sorted;
        for (int slot = sorted.firstSlotOf(firstGroup), end = sorted.end(); slot < end; slot++) {
            if (sorted.id(slot) != SortedSlots.HOLE) {
                waiting.add(sorted.id(slot));
            }
        }
        sorted.dropGroups(firstGroup);
        takeOut(store.points, firstGroup);
        takeOut(store.bodies, firstGroup);
    }

    private void takeOut(Chains chains, int firstGroup) {
        for (int id = chains.members.next(0); id != IdSet.NONE; id = chains.members.next(id + 1)) {
            if (groups.of(store.entries.layers(id)) >= firstGroup) {
                chains.remove(id);
                waiting.add(id);
            }
        }
    }

    /** Sorts what was taken out from a group on and is still present, together with some ids that were written. */
    public void sort(int firstGroup, IdSet written, int maxTasks) {
        if (groups.rest > 0) {
            waiting.retainAll(store.entries.present);
            waiting.addAll(firstGroup == 0 ? store.entries.present : written);
            if (store.sorted.end() + waiting.size() > store.capacity) {
                // Holes in the earlier groups take up slots that are needed. No value of theirs has changed, so
                // they can still be taken out.
                takeOut(0);
                sort(0, maxTasks);
                return;
            }
        }
        for (int group = firstGroup; group < groups.rest; group++) {
            moveToMembers(groups.layersOf(group));
            sortGroup(members, group, maxTasks);
            members.clear();
        }
        sortGroup(waiting, groups.rest, maxTasks);
        if (groups.rest > 0) {
            waiting.clear();
        }
        store.sortedFrom(firstGroup);
    }

    /** Sorts what was taken out from a group on. */
    public void sort(int firstGroup, int maxTasks) {
        IdSet noneWritten = members; // This set is empty between sorts.
        sort(firstGroup, noneWritten, maxTasks);
    }

    private void sortGroup(IdSet ids, int group, int maxTasks) {
        if (projection != null && ids.size() > 0) {
            projection.run(ids);
        }
        sort.run(ids, group, Math.min(maxTasks, passes.tasksFor(ids.size())));
    }

    private void moveToMembers(int groupLayers) {
        int[] layers = batch.spareInts;
        for (batch.start(waiting, 0, waiting.end()); batch.next(); ) {
            batch.read(store.entries.layers, layers);
            for (int i = 0; i < batch.count; i++) {
                if ((layers[i] & groupLayers) != 0) {
                    members.add(batch.id(i));
                }
            }
        }
        waiting.removeAll(members);
    }
}
