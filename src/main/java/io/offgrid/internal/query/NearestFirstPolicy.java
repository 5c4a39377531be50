package io.offgrid.internal.query;

import io.offgrid.internal.base.Sorts;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.scan.Target;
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
    private final Target observer;

    /** Ranks the farthest first in a grid in double, and is otherwise null. */
    private final TopK.Keys farthestFirst;

    private final Space space;
    private final TopK best;

    NearestFirstPolicy(Store store, Target observer, TopK best) {
        this.observer = observer;
        this.best = best;
        entries = store.entries;
        space = store.space;
        farthestFirst = space.isDouble ? id -> -observer.distanceTo(id) : null;
    }

    void start(InterestState set) {
        best.start(set.arriving, "distances", set.arrivingDistances, set.ids.length, observer.exact);
    }

    void addNewcomer(int id) {
        best.add((float) observer.distanceTo(id), id);
    }

    /** Ends an update whose departures are listed, and which had this many newcomers. */
    void finish(InterestState set, int departures, int newcomers, double enterRadius, double leaveRadius) {
        double margin =
                leaveRadius == enterRadius ? 0 : space.rounded(leaveRadius - enterRadius); // Both may be infinite.
        int ranked = best.finish();
        int arrivals = Math.min(ranked, set.ids.length - (set.size() - departures));
        int farthest = rankFarthest(set, departures, ranked - arrivals);
        boolean dropsOneInRange = false;
        for (int i = 0; i < farthest && lead(set.arriving[arrivals], set.farthestIds[i]) > margin; i++) {
            dropsOneInRange |= observer.matches(set.farthestIds[i]);
            set.departing[departures++] = set.farthestIds[i];
            arrivals++;
        }
        Sorts.sort(set.departing, departures);
        Sorts.sort(set.arriving, arrivals);
        set.commit(departures, arrivals, arrivals < newcomers || dropsOneInRange, entries);
    }

    /** How much nearer a newcomer is than a member. */
    private double lead(int newcomer, int member) {
        return space.rounded(observer.distanceTo(member) - observer.distanceTo(newcomer));
    }

    /** Turns a distance into a key that ranks the farthest first. */
    private static float reversed(float value) {
        return Float.intBitsToFloat(Float.floatToRawIntBits(Float.POSITIVE_INFINITY) - Float.floatToRawIntBits(value));
    }

    /** Ranks the {@code k} farthest of the staying members, and returns their number. */
    private int rankFarthest(InterestState set, int departures, int k) {
        best.start(set.farthestIds, "keys", set.farthestKeys, k, farthestFirst);
        for (int index = 0, departed = 0; k > 0 && index < set.size(); index++) {
            int id = set.ids[index];
            if (departed < departures && set.departing[departed] == id) {
                departed++;
            } else {
                best.add(reversed((float) observer.distanceTo(id)), id);
            }
        }
        return best.finish();
    }
}
