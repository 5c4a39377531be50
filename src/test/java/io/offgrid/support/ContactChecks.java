package io.offgrid.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.ContactSet;
import io.offgrid.PairCursor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A contact set that follows a random game, compared with the oracle at each update. */
public final class ContactChecks {
    private static final Comparator<List<Integer>> BY_IDS = Comparator.<List<Integer>>comparingInt(
                    pair -> Math.min(pair.get(0), pair.get(1)))
            .thenComparingInt(pair -> Math.max(pair.get(0), pair.get(1)));

    private final RandomGame game;
    private final Oracle oracle;
    private final PairCursor pairs;
    private final int capacity;
    /** The generations of each pair in contact, under the pair as it began. */
    private final Map<List<Integer>, List<Integer>> held = new TreeMap<>(BY_IDS);

    private ContactSet set;
    private float distance;
    private int firstMask = -1;
    private int secondMask = -1;

    public ContactChecks(RandomGame game) {
        this.game = game;
        oracle = game.oracle;
        pairs = game.grid.newPairCursor();
        capacity = game.dice.pickInt(1, 5, 100, 3000, 30_000);
        set = new ContactSet(capacity);
    }

    public static List<List<Integer>> began(ContactSet set) {
        return IntStream.range(0, set.beganCount())
                .mapToObj(i -> List.of(set.beganFirst(i), set.beganSecond(i)))
                .toList();
    }

    public static List<List<Integer>> ended(ContactSet set) {
        return IntStream.range(0, set.endedCount())
                .mapToObj(i -> List.of(set.endedFirst(i), set.endedSecond(i)))
                .toList();
    }

    public void check() {
        Dice dice = game.dice;
        if (dice.oneIn(3)) {
            distance = dice.cellSize * dice.pick(0, 0.1f, 1);
            firstMask = game.anyMask();
            secondMask = game.anyMask();
        }
        pairs.setLayerMasks(firstMask, secondMask);
        pairs.updateContacts(set, distance);
        if (dice.oneIn(4)) {
            var copy = new ContactSet(capacity);
            copy.copyFrom(set);
            set = copy;
        }

        Map<List<Integer>, List<Integer>> now = touching();
        // A pair with a recycled id is a newcomer like any other.
        Predicate<List<Integer>> stays =
                pair -> held.containsKey(pair) && held.get(pair).equals(now.get(pair));
        int newcomers = 0;
        long room = capacity - now.keySet().stream().filter(stays).count();
        List<List<Integer>> began = new ArrayList<>();
        for (List<Integer> pair : now.keySet()) {
            if (!stays.test(pair) && newcomers++ < room) {
                began.add(pair);
            }
        }
        List<List<Integer>> ended =
                held.keySet().stream().filter(stays.negate()).toList();
        assertEquals(ended, ended(set));
        assertEquals(began, began(set));
        assertEquals(now.size() > capacity, set.overflowed());
        ended.forEach(held::remove);
        began.forEach(pair -> held.put(pair, now.get(pair)));
        assertEquals(held.size(), set.size());
        checkListing(ended);
    }

    private void checkListing(List<List<Integer>> ended) {
        assertEquals(
                List.copyOf(held.keySet()),
                IntStream.range(0, set.size())
                        .mapToObj(i -> List.of(set.first(i), set.second(i)))
                        .toList());
        for (List<Integer> pair : held.keySet()) {
            checkContains(pair.get(0), pair.get(1));
            checkContains(pair.get(0) - 1, pair.get(1));
            checkContains(pair.get(0), pair.get(1) + 1);
        }
        ended.forEach(pair -> checkContains(pair.get(0), pair.get(1)));
        checkContains(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    private void checkContains(int one, int other) {
        boolean isHeld = held.containsKey(List.of(one, other));
        assertEquals(isHeld, set.contains(one, other));
        assertEquals(isHeld, set.contains(other, one));
    }

    private Map<List<Integer>, List<Integer>> touching() {
        Map<List<Integer>, List<Integer>> now = new TreeMap<>(BY_IDS);
        int[] ids = oracle.ids(id -> true);
        for (int high : ids) {
            for (int i = 0; ids[i] < high; i++) {
                int low = ids[i];
                if ((fits(low, high) || fits(high, low)) && oracle.within(oracle.things[low], distance, high)) {
                    now.put(
                            fits(low, high) ? List.of(low, high) : List.of(high, low),
                            List.of(oracle.generations[low], oracle.generations[high]));
                }
            }
        }
        return now;
    }

    private boolean fits(int first, int second) {
        return (oracle.layers[first] & firstMask) != 0 && (oracle.layers[second] & secondMask) != 0;
    }
}
