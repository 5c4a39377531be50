package io.offgrid.internal.store;

import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * Divides entries into <i>groups</i> that are sorted apart. An entry is in the first group whose layers it shares, and
 * otherwise in the last, {@link #rest}. Immutable.
 */
public final class LayerGroups {
    public static final int MAX_SEPARATE = 7;

    /** A bucket of chains has a head for each group. However many there are, the heads grow by at most this factor. */
    private static final double MAX_HEADS_GROWTH = 1.6;

    /** All entries in one group. */
    public static final LayerGroups NONE = new LayerGroups(new int[0]);

    /** The number of the last group, and so also how many separate groups there are. */
    public final int rest;

    /** The number of groups, with the rest. */
    public final int count;

    private final int[] layers;

    private LayerGroups(int[] layers) {
        this.layers = layers;
        rest = layers.length;
        count = rest + 1;
    }

    /** Returns these groups with one more before the rest. */
    public LayerGroups with(int added) {
        String value = "layers is " + hex(added) + "; ";
        int taken = Arrays.stream(layers).reduce(0, (a, b) -> a | b) & added;
        if (added == 0) {
            throw new IllegalArgumentException(value + "name at least one layer");
        }
        if (taken != 0) {
            throw new IllegalArgumentException(value + "leave out " + hex(taken) + ", which an earlier call separated");
        }
        if (rest == MAX_SEPARATE) {
            throw new IllegalArgumentException(value + "a grid has at most " + MAX_SEPARATE
                    + " separate groups, so add these layers to an earlier call");
        }
        int[] more = Arrays.copyOf(layers, rest + 1);
        more[rest] = added;
        return new LayerGroups(more);
    }

    /** The layers of a separate group. */
    public int layersOf(int group) {
        return layers[group];
    }

    /** The group of an entry on some layers. Given the layers of many entries, it is the first group of any. */
    public int of(int entryLayers) {
        int group = 0;
        while (group < rest && (layers[group] & entryLayers) == 0) {
            group++;
        }
        return group;
    }

    /** How many hashed buckets chains get, as a share of those that they would have without separate groups. */
    double shareOfBuckets() {
        return Math.min(1, MAX_HEADS_GROWTH / count);
    }

    boolean isSameAs(LayerGroups other) {
        return Arrays.equals(layers, other.layers);
    }

    private static String hex(int layers) {
        return "0x" + Integer.toHexString(layers);
    }

    /** The calls that make these groups, each after a comma, as error messages quote them. */
    @Override
    public String toString() {
        return Arrays.stream(layers)
                .mapToObj(each -> ", separate(" + hex(each) + ")")
                .collect(Collectors.joining());
    }
}
