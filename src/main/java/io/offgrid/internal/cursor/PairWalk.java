package io.offgrid.internal.cursor;

import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.scan.EpochMarks;
import io.offgrid.internal.scan.Hits;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.scan.Probes;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The engine of the pair cursor. A sorted subject looks forward in its own table and all around in those before it, and
 * a chained one looks everywhere, so each pair is found once. With unlike masks every subject looks everywhere.
 *
 * <p>Sorted subjects go through a {@link PairBatch} where it can serve them. The others take a search each.
 */
public final class PairWalk {
    public final Pass pass;

    private final Entries entries;
    private final SortedSlots sorted;
    private final MatchCursor search;
    private final PairRoles roles;
    private final Spill spill;
    private final Probe probe;
    private final Hits hits = new Hits();
    private final PairBatch batch;

    /** The next subject. */
    private int position;

    private int end;

    /** Subjects before this position take a search each. */
    private int searchUntil;

    public PairWalk(Store store) {
        entries = store.entries;
        sorted = store.sorted;
        MemorySegment memory = store.memory.admitReader((long) store.capacity + EpochMarks.lengthFor(store));
        MemorySegment partners = memory.asSlice(0, (long) store.capacity * Integer.BYTES);
        search = new MatchCursor(store, new EpochMarks(memory.asSlice(partners.byteSize())));
        spill = new Spill(entries, partners);
        pass = new Pass(store);
        roles = new PairRoles(store);
        probe = search.probe;
        batch = new PairBatch(store, pass);
    }

    public void start(float distance, int firstMask, int secondMask) {
        pass.start();
        roles.choose(firstMask, secondMask);
        search.filters.layerMask = roles.partnerMask;
        probe.within(distance);
        spill.reset(SortedSlots.HOLE);
        batch.start(distance, roles.partnerMask);
        position = startOfBatch(pass.first);
        end = startOfBatch(pass.end);
        searchUntil = roles.isSymmetric ? 0 : end;
    }

    /** Pairs come batch by batch, so shares begin where batches do. */
    private int startOfBatch(int near) {
        return near >= sorted.end()
                ? near
                : near - (near - sorted.tables[sorted.tableNumberOf(near)].firstSlot) % Probes.MAX;
    }

    /** Fills the arrays up to {@code room}, unless the pairs run out. The offsets may be null. */
    public int next(int[] first, int[] second, float[][] offsets, int room) {
        hits.start(second, room);
        hits.owners = first;
        hits.setOffsets(offsets, sorted.is3D);
        while (hits.count < room) {
            if (!spill.isEmpty()) {
                drainSpill();
            } else if (!batch.emit(hits) && !takeSubjects()) {
                break;
            }
        }
        return hits.count;
    }

    /** Readies the pairs of some more subjects, possibly none. Returns false after the last. */
    private boolean takeSubjects() {
        if (position < end && position >= searchUntil && position < sorted.end()) {
            int own = sorted.tableNumberOf(position);
            int tableEnd = sorted.tables[own].endSlot;
            if (batch.serves(own)) {
                int count = Math.min(Probes.MAX, tableEnd - position);
                batch.load(position, count);
                position += count;
                return true;
            }
            searchUntil = tableEnd;
        }
        int stop = Math.min(end, position < sorted.end() ? searchUntil : end);
        skipMasked(stop);
        if (position < stop) {
            searchOne();
            return true;
        }
        return position < end;
    }

    private void skipMasked(int stop) {
        int sortedEnd = Math.min(stop, sorted.end());
        int at = position;
        while (at < sortedEnd && (sorted.layersAt(at) & roles.subjectMask) == 0) {
            at++;
        }
        while (at >= sortedEnd && at < stop && entries.onLayers(pass.order.chainedAt(at), roles.subjectMask) == 0) {
            at++;
        }
        position = at;
    }

    private void searchOne() {
        boolean isSorted = position < sorted.end();
        int id = isSorted ? sorted.id(position) : pass.order.chainedAt(position);
        entries.loadShape(id, probe);
        spill.reset(id);
        spill.rivalMask = roles.isSymmetric || entries.onLayers(id, roles.partnerMask) == 0 ? 0 : roles.subjectMask;
        if (!roles.isSymmetric) {
            search.open();
            spillMatches();
        } else if (isSorted) {
            searchTables(sorted.tableNumberOf(position), position + 1);
        } else {
            searchTables(sorted.tableCount - 1, 0);
            spill.rivalMask = roles.subjectMask;
            search.openChains();
            spillMatches();
        }
        position++;
    }

    /** Searches a table from a slot on, and all of each table before it. */
    private void searchTables(int last, int firstSlot) {
        for (int index = last; index >= 0; index--) {
            for (boolean more = search.rows.first(sorted.tables[index], probe); more; more = search.rows.next()) {
                if (search.rows.dropBelow(index == last ? firstSlot : 0)) {
                    spill.take(search.scratch, search.matchRows(sorted.tables[index], search.scratch, 0));
                }
            }
        }
    }

    private void spillMatches() {
        while (search.next()) {
            spill.take(search.scratch, search.write(search.scratch, 0));
        }
    }

    private void drainSpill() {
        int before = hits.count;
        hits.count += spill.drain(roles.isSwapped ? hits.owners : hits.ids, before, hits.room - before);
        Arrays.fill(roles.isSwapped ? hits.ids : hits.owners, before, hits.count, spill.subject);
        pass.writePairOffsets(hits, before);
    }
}
