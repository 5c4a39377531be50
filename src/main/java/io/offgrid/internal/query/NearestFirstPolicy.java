package io.offgrid.internal.query;

import io.offgrid.internal.base.Sink;
import io.offgrid.internal.base.Sorts;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.scan.Search;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;

/**
 * Chooses who enters a nearest-first set. The nearest newcomers take the free room. Each further one takes the place of
 * the farthest member, while it is nearer than that by more than the margin between the two radii.
 */
final class NearestFirstPolicy implements Sink {
    private final Entries entries;
    private final Search search;
    private final Probe probe;
    private final Shape entry;
    private final TopK newcomers;
    private final TopK farthest;

    private float margin;
    private boolean isFull;

    /** In a full set, the distance of the farthest member. */
    private float edge;

    /** How many newcomers are within the enter radius. */
    private int due;

    NearestFirstPolicy(Store store, Search search, Probe probe) {
        this.search = search;
        this.probe = probe;
        entries = store.entries;
        entry = new Shape(store.space);
        newcomers = new TopK(search);
        farthest = new TopK(search);
    }

    /**
     * Ends an update whose departures are known and whose probe has the enter radius. The sieve must pass to this sink
     * every hit but the staying members.
     */
    void run(InterestState set, int departures, float leaveRadius, Sink sieve) {
        int capacity = set.ids.length;
        int room = capacity - (set.size() - departures);
        margin = leaveRadius == probe.distance ? 0 : leaveRadius - probe.distance; // both may be infinite
        isFull = room == 0;
        if (isFull) {
            rankFarthest(set, departures, 1);
            edge = reversed(set.farthestKeys[0]);
        }
        due = 0;
        newcomers.start(set.arriving, "distances", set.arrivingDistances, capacity);
        search.find(probe, sieve);
        int ranked = newcomers.finish();

        int arrivals = Math.min(ranked, room);
        int rivals = rankFarthest(set, departures, ranked - arrivals);
        boolean dropsOneInRange = false;
        for (int i = 0; i < rivals && displaces(set.arrivingDistances[arrivals], reversed(set.farthestKeys[i])); i++) {
            entries.loadShape(set.farthestIds[i], entry);
            dropsOneInRange |= probe.matches(entry);
            set.departing[departures++] = set.farthestIds[i];
            arrivals++;
        }
        Sorts.sort(set.departing, departures);
        Sorts.sort(set.arriving, arrivals);
        set.commit(departures, arrivals, arrivals < due || dropsOneInRange, entries);
    }

    private boolean displaces(float newcomer, float member) {
        return member - newcomer > margin;
    }

    private float distanceTo(int id) {
        entries.loadShape(id, entry);
        return entry.distanceAt(probe.gapSquared(entry));
    }

    /** Turns a distance into a key that ranks the farthest first, and that key back. */
    private static float reversed(float value) {
        return Float.intBitsToFloat(Float.floatToRawIntBits(Float.POSITIVE_INFINITY) - Float.floatToRawIntBits(value));
    }

    /** Ranks up to {@code k} of the staying members, and returns their number. */
    private int rankFarthest(InterestState set, int departures, int k) {
        farthest.start(set.farthestIds, "keys", set.farthestKeys, k);
        for (int index = 0, departed = 0; k > 0 && index < set.size(); index++) {
            int id = set.ids[index];
            if (departed < departures && set.departing[departed] == id) {
                departed++;
                continue;
            }
            float key = reversed(distanceTo(id));
            if (farthest.wants(key, id)) {
                farthest.add(key, id);
            }
        }
        return farthest.finish();
    }

    @Override
    public boolean take(int[] ids, int count) {
        for (int i = 0; i < count; i++) {
            int id = ids[i];
            if (search.filters.approves(id)) {
                due++;
                float distance = distanceTo(id);
                if ((!isFull || displaces(distance, edge)) && newcomers.wants(distance, id)) {
                    newcomers.add(distance, id);
                }
            }
        }
        return true;
    }
}
