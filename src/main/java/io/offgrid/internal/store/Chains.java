package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.CellMap;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * An index of entries that were written singly. Each bucket has a linked list for each {@linkplain LayerGroups group},
 * so a search walks only the groups that its mask meets. The lists are made of <i>links</i>, of which each id owns a
 * fixed number. They come in <i>tiers</i>, whose cells double in width from one to the next.
 *
 * <p>A head, like the word after each link, is a <i>pointer</i>: a link in its high bits, and in the bits that the
 * capacity leaves free, <i>tags</i> for the layers of that link and all after it. A search drops a list where no tag
 * meets its mask. Taking a link out may leave needless tags before it, which go when those links leave too.
 */
public abstract class Chains extends Index {
    /** What follows the last link of a list. */
    public static final int END = -1;

    /** The pointer to {@link #END}, which has no tags. */
    static final int EMPTY = 0;

    /** Resetting this many heads in bulk costs about as much as finding the head of one entry. */
    private static final int HEADS_PER_LOOKUP = 64;

    /** Any odd number of cells will do. It keeps the origins of the tiers apart in the table. */
    private static final int TIER_OFFSET = 0x2545F491;

    public final IdSet members;

    /** How many lists there are. They are numbered group by group, and within a group by bucket. */
    public final int lists;

    /** The pointer after each link. */
    public final MemorySegment next;

    /** The owner of a link is {@code link >> linkBits}. */
    public final int linkBits;

    /** A bit for each tier that may have an entry. */
    public int tiersInUse;

    // Where the heads and the links begin in Entries.words.
    final long headAt;
    public final long nextAt;

    /** The pointer to the first link of each list. */
    final MemorySegment heads;

    final Entries entries;

    private final int tagBits;
    private final LayerGroups groups;
    private final int[] membersInGroup;

    /** For each group, the layers that any member has been on since the group was last empty. */
    private final int[] layersInGroup;

    /** A bit for each group that has a member. */
    private int groupsInUse;

    Chains(Slab slab, CellMap cellMap, Entries entries, LayerGroups groups, int capacity, int linkBits) {
        super(cellMap);
        this.entries = entries;
        this.groups = groups;
        this.linkBits = linkBits;
        tagBits = Math.min(Integer.numberOfLeadingZeros(capacity << linkBits), Integer.SIZE - 1);
        membersInGroup = new int[groups.count];
        layersInGroup = new int[groups.count];
        members = new IdSet(slab, capacity);
        lists = capacity == 0 ? 0 : cellMap.buckets * groups.count;
        heads = slab.take(lists);
        next = slab.take((long) capacity << linkBits);
        headAt = slab.offsetOf(heads);
        nextAt = slab.offsetOf(next);
    }

    @Override
    public final int size() {
        return members.size();
    }

    /** A guess at how far apart its entries are: half a cell. */
    public final float spacing() {
        return (float) cellMap.x.width() / 2;
    }

    /** Removes a member, whose layers must still be stored. */
    public abstract void remove(int id);

    /** The bucket of a cell of a tier. All tiers share one table. */
    public final int bucket(int tier, int cellX, int cellY, int cellZ) {
        return cellMap.bucket(cellX + tier * TIER_OFFSET, cellY, cellZ);
    }

    /** The list of a group's bucket 0. Add a bucket's number for its list. */
    public final int firstListOf(int group) {
        return group * cellMap.buckets;
    }

    /** The pointer to the first link of a list. */
    public final int head(int list) {
        return getInt(entries.words, headAt + list);
    }

    /** The tags of some layers. Each low layer has its own, and the others share the highest. */
    public final int tagsOf(int layers) {
        int highest = 1 << (tagBits - 1);
        return (layers & (highest - 1)) | (highest & -Bits.oneUnlessZero(layers & -highest));
    }

    /** The link that a pointer leads to, or {@link #END}. It is stored plus one, so that zeroed memory is empty. */
    public final int linkOf(int pointer) {
        return (pointer >>> tagBits) - 1;
    }

    /** The same, but {@link #END} also if neither that link nor any after it has one of some tags. */
    public final int linkWith(int tags, int pointer) {
        return linkOf(pointer) | Bits.onesIfNegative((pointer & tags) - 1);
    }

    /** Makes a link on some layers the first of a list, and returns the link after it. */
    final int push(int list, int link, int layers) {
        int head = head(list);
        setInt(entries.words, nextAt + link, head);
        setInt(entries.words, headAt + list, (link + 1) << tagBits | tagsOf(layers) | (head & ((1 << tagBits) - 1)));
        return linkOf(head);
    }

    /** A bit for each group that may have a member on a mask. */
    public final int groupsOn(int layerMask) {
        int found = 0;
        for (int left = groupsInUse; left != 0; left &= left - 1) {
            int group = Integer.numberOfTrailingZeros(left);
            found |= Bits.oneUnlessZero(layersInGroup[group] & layerMask) << group;
        }
        return found;
    }

    /** The first group that has a member, or the rest if there is none. */
    final int firstGroup() {
        return Math.min(Integer.numberOfTrailingZeros(groupsInUse), groups.rest);
    }

    /** The same for the group of an entry on some layers. */
    final int firstListOn(int layers) {
        return firstListOf(groups.of(layers));
    }

    final void addMember(int id, int layers) {
        members.add(id);
        bounds.addLayers(layers);
        int group = groups.of(layers);
        layersInGroup[group] |= layers;
        membersInGroup[group]++;
        groupsInUse |= 1 << group;
    }

    final void removeMember(int id) {
        members.remove(id);
        int group = groups.of(entries.layers(id));
        if (--membersInGroup[group] == 0) {
            layersInGroup[group] = 0;
            groupsInUse &= ~(1 << group);
        }
        if (members.size() == 0) {
            bounds.clear();
        }
    }

    /** Whether it is cheaper to write all heads in bulk than to write those of the members one by one. */
    final boolean usesManyLists() {
        return members.size() > lists / HEADS_PER_LOOKUP;
    }

    final void clearMembers() {
        members.clear();
        bounds.clear();
        Arrays.fill(membersInGroup, 0);
        Arrays.fill(layersInGroup, 0);
        groupsInUse = 0;
    }

    final void copyMembersFrom(Chains other) {
        members.copyFrom(other.members);
        bounds.copyFrom(other.bounds);
        groupsInUse = other.groupsInUse;
        System.arraycopy(other.membersInGroup, 0, membersInGroup, 0, groups.count);
        System.arraycopy(other.layersInGroup, 0, layersInGroup, 0, groups.count);
    }
}
