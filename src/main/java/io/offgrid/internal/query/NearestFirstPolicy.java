package io.offgrid.internal.query;

import io.offgrid.internal.base.Sorts;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.scan.TopK;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;

/**
 * Chooses who enters a nearest-first set. The nearest newcomers take the free room. Each further one takes the place of
 * the farthest member, while it is nearer than that by more than the margin between the two radii.
 */
final class NearestFirstPolicy {
    private final Entries entries;

    /** The observer, with the enter radius. */
    private final Probe observer;

    private final Shape entry;
    private final TopK best;

    NearestFirstPolicy(Store store, Probe observer, TopK best) {
        this.observer = observer;
        this.best = best;
        entries = store.entries;
        entry = new Shape(store.space);
    }

    void start(InterestState set) {
        best.start(set.arriving, "distances", set.arrivingDistances, set.ids.length);
    }

    void addNewcomer(int id) {
        best.add(distanceTo(id), id);
    }

    /** Ends an update whose departures are listed, and which had this many newcomers. */
    void finish(InterestState set, int departures, int newcomers, float leaveRadius) {
        float margin = leaveRadius == observer.distance ? 0 : leaveRadius - observer.distance; // Both may be infinite.
        int ranked = best.finish();
        int arrivals = Math.min(ranked, set.ids.length - (set.size() - departures));
        int farthest = rankFarthest(set, departures, ranked - arrivals);
        boolean dropsOneInRange = false;
        for (int i = 0; i < farthest && reversed(set.farthestKeys[i]) - set.arrivingDistances[arrivals] > margin; i++) {
            entries.loadShape(set.farthestIds[i], entry);
            dropsOneInRange |= observer.matches(entry);
            set.departing[departures++] = set.farthestIds[i];
            arrivals++;
        }
        Sorts.sort(set.departing, departures);
        Sorts.sort(set.arriving, arrivals);
        set.commit(departures, arrivals, arrivals < newcomers || dropsOneInRange, entries);
    }

    private float distanceTo(int id) {
        entries.loadShape(id, entry);
        return entry.distanceAt(observer.gapSquared(entry));
    }

    /** Turns a distance into a key that ranks the farthest first, and that key back. */
    private static float reversed(float value) {
        return Float.intBitsToFloat(Float.floatToRawIntBits(Float.POSITIVE_INFINITY) - Float.floatToRawIntBits(value));
    }

    /** Ranks the {@code k} farthest of the staying members, and returns their number. */
    private int rankFarthest(InterestState set, int departures, int k) {
        best.start(set.farthestIds, "keys", set.farthestKeys, k);
        for (int index = 0, departed = 0; k > 0 && index < set.size(); index++) {
            int id = set.ids[index];
            if (departed < departures && set.departing[departed] == id) {
                departed++;
            } else {
                best.add(reversed(distanceTo(id)), id);
            }
        }
        return best.finish();
    }
}
