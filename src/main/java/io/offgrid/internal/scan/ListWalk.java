package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.store.Chains.END;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellNumbering;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.store.Chains;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.PointChains;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * Walks some linked lists two at a time, so that their cache misses overlap. Where one ends, the next takes its place
 * without a branch, which would be mispredicted at every end. More lists at once would not fit the registers.
 */
final class ListWalk {

    /** Enough for the heads under any small window in the plane, so that they are all walked together. */
    private static final int MIN_LISTS = 40;

    /** Enough for a window of 6 cells a side in space. A small grid keeps less room. */
    private static final int MAX_LISTS = 256;

    /** The heads of the lists to walk. The two spare elements take an end marker for each list being walked. */
    private final int[] heads;

    private final int maxLists;

    /** How many points the last {@link #walkPointsInBall} tested. */
    int walked;

    /** How many lists the last {@link #offerAll} looked at. */
    int offered;

    private final Store store;
    private final Entries entries;
    private int tags;
    private int size;

    /** How many heads the walk has taken. It is 0 before the walk starts. */
    private int taken;

    // The next link of each of the two lists.
    private int first;
    private int second;

    /** Counts the calls of {@link #walk} on the current heads, to catch a list that never ends. */
    private int batches;

    ListWalk(Store store) {
        this.store = store;
        entries = store.entries;
        maxLists = Math.clamp(store.capacity, MIN_LISTS, MAX_LISTS);
        heads = new int[maxLists + 2];
    }

    /** Begins a search for some {@linkplain Chains#tagsOf tags}. */
    void start(int tags) {
        this.tags = tags;
        reset();
    }

    private void reset() {
        size = 0;
        taken = 0;
        batches = 0;
    }

    boolean isEmpty() {
        return size == 0;
    }

    boolean isFull() {
        return size == maxLists;
    }

    /** Adds a list if it has one of the tags. The walk must be neither full nor under way. */
    void offer(Chains chains, int list) {
        int pointer = chains.head(list);
        heads[size] = chains.linkOf(pointer);
        size += Bits.oneIfNegative(-(pointer & tags));
    }

    /**
     * Offers the lists of some groups in all of a box of cells to an empty walk. Returns false, and offers nothing,
     * unless they surely fit and have one numbering.
     */
    boolean offerAll(PointChains chains, int groups, CellBox box) {
        CellNumbering numbering = chains.cellMap.numberingOf(box);
        int cellsX = box.length(0);
        int cellsY = box.length(1);
        int cellsZ = box.length(2);
        int lists = cellsX * cellsY * cellsZ * Integer.bitCount(groups);
        // A racing write can make a side negative.
        if (numbering == null || (((cellsX - 1) | (cellsY - 1) | (cellsZ - 1)) & -MAX_LISTS) != 0 || lists > maxLists) {
            return false;
        }
        assert StepCounter.add(lists);
        offered = lists;
        int corner = numbering.key(box.firstX, box.firstY, box.firstZ);
        int count = 0;
        int firstList = chains.firstListOf(Integer.numberOfTrailingZeros(groups));
        for (int x = 0, y = 0, z = 0, row = corner, key = corner; ; ) {
            int pointer = chains.head(firstList + numbering.bucket(key));
            heads[count] = chains.linkOf(pointer);
            count += Bits.oneIfNegative(-(pointer & tags));
            key += numbering.stepX();
            if (++x == cellsX) {
                x = 0;
                row += numbering.stepY();
                if (++y == cellsY) {
                    y = 0;
                    if (++z == cellsZ) {
                        groups &= groups - 1;
                        if (groups == 0) {
                            size = count;
                            return true;
                        }
                        z = 0;
                        firstList = chains.firstListOf(Integer.numberOfTrailingZeros(groups));
                    }
                    row = corner + z * numbering.stepZ();
                }
                key = row;
            }
        }
    }

    /** Writes the next links, up to a limit of at least 2, and returns their number. */
    int walk(Chains chains, int[] out, int limit) {
        MemorySegment next = Segments.checked(chains.next);
        resume();
        int a = first;
        int b = second;
        int nextHead = taken;
        int count = 0;
        for (; (a | b) >= 0 && count + 1 < limit; count += 2) {
            out[count] = a;
            out[count + 1] = b;
            int afterA = getInt(next, a);
            int afterB = getInt(next, b);
            a = follow(chains, afterA, heads[nextHead]);
            nextHead -= onesIfEnd(afterA);
            b = follow(chains, afterB, heads[nextHead]);
            nextHead -= onesIfEnd(afterB);
        }
        if ((a | b) < 0) { // At most one list is left.
            for (a = Math.max(a, b), b = END; a >= 0 && count < limit; a = chains.linkWith(tags, getInt(next, a))) {
                out[count++] = a;
            }
        }
        pause(a, b, nextHead);
        return count;
    }

    /**
     * The same walk over points, which writes only those in a ball from an index on, and returns where they end.
     * Testing each point as it comes lets the misses on its position overlap with those on the links.
     */
    int walkPointsInBall(Probe ball, int[] out, int count, int limit) {
        MemorySegment words = Segments.checked(entries.words); // Through one segment, all reads share their checks.
        Chains chains = store.points;
        long nextAt = chains.nextAt;
        int within = Bits.limit(ball.distance + ball.radius);
        resume();
        int a = first;
        int b = second;
        int nextHead = taken;
        int left = limit;
        for (; (a | b) >= 0 && left > 1; left -= 2) {
            int afterA = getInt(words, nextAt + a);
            int afterB = getInt(words, nextAt + b);
            int hitA = oneIfWithin(words, a, ball, within);
            int hitB = oneIfWithin(words, b, ball, within);
            out[count] = a;
            out[count + hitA] = b;
            count += hitA + hitB;
            a = follow(chains, afterA, heads[nextHead]);
            nextHead -= onesIfEnd(afterA);
            b = follow(chains, afterB, heads[nextHead]);
            nextHead -= onesIfEnd(afterB);
        }
        if ((a | b) < 0) {
            for (a = Math.max(a, b), b = END;
                    a >= 0 && left > 0;
                    a = chains.linkWith(tags, getInt(words, nextAt + a)), left--) {
                out[count] = a;
                count += oneIfWithin(words, a, ball, within);
            }
        }
        walked = limit - left;
        assert StepCounter.add(walked);
        pause(a, b, nextHead);
        return count;
    }

    private int oneIfWithin(MemorySegment words, int id, Probe ball, int within) {
        long at = entries.centerAt + id;
        float dx = getFloat(words, at) - ball.lowX;
        float dy = getFloat(words, at + entries.stride) - ball.lowY;
        float dz = store.space.is3D ? getFloat(words, at + 2 * entries.stride) - ball.lowZ : 0;
        return Bits.oneIfNegative(Bits.within(store.space.distanceSquared(dx, dy, dz), within));
    }

    private void resume() {
        if (taken == 0) {
            heads[size] = END;
            heads[size + 1] = END;
            first = heads[0];
            second = heads[1];
            taken = 2;
        }
    }

    private void pause(int a, int b, int nextHead) {
        if ((a & b) < 0) {
            reset();
            return;
        }
        first = a;
        second = b;
        taken = nextHead;
        // There cannot be more batches than links, unless a racing writer has bent a list into a loop.
        if (++batches > (long) store.capacity << store.bodies.linkBits) {
            throw Store.raced();
        }
    }

    /** Returns the link that a pointer leads to, or a new head if the list ends there. */
    private int follow(Chains chains, int pointer, int head) {
        int isEnd = onesIfEnd(pointer);
        return (chains.linkOf(pointer) & ~isEnd) | (head & isEnd);
    }

    /** For this search, a list ends at a pointer that has none of its tags. */
    private int onesIfEnd(int pointer) {
        return Bits.onesIfNegative((pointer & tags) - 1);
    }
}
