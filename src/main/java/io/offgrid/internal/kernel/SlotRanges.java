package io.offgrid.internal.kernel;

/** A batch of candidates from one sorted table, as ranges of slots. No range is empty. */
public class SlotRanges {
    /** The most ranges in a batch. */
    public static final int MAX_RANGES = 16;

    /** The first slot and the end of each range in turn. */
    public final int[] ranges;

    /** How many values of {@link #ranges} are in use, which is twice the number of ranges. */
    public int length;

    /** How many slots the ranges hold in all, holes included. */
    public int slotCount;

    /** A slot counts only if it is on these layers. It is 0 if every entry of the table counts. */
    public int layerMask;

    protected SlotRanges(int maxRanges) {
        ranges = new int[2 * maxRanges];
    }
}
