package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.Lattice;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Tells where a table is empty. Level 0 has a word per block of cells, with the layers of the entries anchored there.
 * Each level above joins pairs of blocks along one axis, up to a single block. Writes only add layers.
 */
public final class Pyramid {
    private static final int ENTRIES_PER_LEAF = 16;
    private static final int MAX_LEVELS = 28;

    /** Scanning a leaf of a hashed table must be this much cheaper than scanning the table, or there are no leaves. */
    private static final int MIN_GAIN = 16;

    /** A layer is rare if at most one in this many leaves has it. */
    private static final int RARITY = 4;

    // A level is (first word, words per row, words per plane, the axis it joins along, three shifts).
    private static final int FIRST_WORD = 0;
    private static final int ROW = 1;
    private static final int PLANE = 2;
    private static final int AXIS = 3;
    private static final int SHIFTS = 4;
    private static final int STRIDE = 7;

    private final Lattice lattice;
    private final MemorySegment words;
    private final int[] levels = new int[MAX_LEVELS * STRIDE];
    private final int[] leavesOnLayer = new int[Integer.SIZE];
    private int top;
    private int leaves;
    private double cellsPerLeaf;
    private int commonLayers;

    Pyramid(Lattice lattice, MemorySegment words) {
        this.lattice = lattice;
        this.words = words;
    }

    /** A level has at most two thirds of the words below it. */
    public static int maxWords(int entries) {
        return 3 * (entries / ENTRIES_PER_LEAF + 1);
    }

    /** Lays the levels over the lattice, from a word on, with every leaf empty. */
    public void plan(int entries, int firstWord) {
        Arrays.fill(levels, 0, STRIDE, 0);
        coarsenLeaves(Math.max(1, entries / ENTRIES_PER_LEAF));
        if (lattice.isHashed && !hasCheapLeaves(entries)) {
            coarsenLeaves(1);
        }
        leaves = (int) blocks(0);
        cellsPerLeaf = lattice.cells() / leaves;
        for (top = 0; ; top++) {
            int at = top * STRIDE;
            levels[at + FIRST_WORD] = firstWord;
            levels[at + ROW] = blocks(top, 0);
            levels[at + PLANE] = blocks(top, 0) * blocks(top, 1);
            firstWord += (int) blocks(top);
            if (blocks(top) == 1) {
                break;
            }
            System.arraycopy(levels, at, levels, at + STRIDE, STRIDE);
            joinAlongShortestAxis(top + 1);
        }
        for (int word = levels[FIRST_WORD]; word < firstWord; word++) {
            setInt(words, word, 0);
        }
    }

    private void coarsenLeaves(int most) {
        while (blocks(0) > most) {
            joinAlongShortestAxis(0);
        }
    }

    private boolean hasCheapLeaves(int entries) {
        return lattice.cells() / blocks(0) * MIN_GAIN <= entries
                && lattice.separatesRows(1 << shift(0, 0), 1 << shift(0, 1), 1 << shift(0, 2));
    }

    private void joinAlongShortestAxis(int level) {
        int shortest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            if (blocks(level, axis) > 1 && side(level, axis) < least) {
                shortest = axis;
                least = side(level, axis);
            }
        }
        levels[level * STRIDE + AXIS] = shortest;
        levels[level * STRIDE + SHIFTS + shortest]++;
    }

    private double blocks(int level) {
        return (double) blocks(level, 0) * blocks(level, 1) * blocks(level, 2);
    }

    public int blocks(int level, int axis) {
        return ((lattice.along(axis).count() - 1) >> shift(level, axis)) + 1;
    }

    /** The length of a block along an axis. */
    public double side(int level, int axis) {
        return lattice.along(axis).width() * (double) (1L << shift(level, axis));
    }

    public double cellsPerLeaf() {
        return cellsPerLeaf;
    }

    /** The level with one block. */
    public int top() {
        return top;
    }

    /** A block is {@code 1 << shift} cells long, counted from the lattice's first cell. */
    public int shift(int level, int axis) {
        return levels[level * STRIDE + SHIFTS + axis];
    }

    /** The axis along which the two halves of a block above level 0 lie. */
    public int splitAxis(int level) {
        return levels[level * STRIDE + AXIS];
    }

    private int word(int level, int cellX, int cellY, int cellZ) {
        int at = level * STRIDE;
        return levels[at + FIRST_WORD]
                + ((cellX - lattice.x.first) >> levels[at + SHIFTS])
                + ((cellY - lattice.y.first) >> levels[at + SHIFTS + 1]) * levels[at + ROW]
                + ((cellZ - lattice.z.first) >> levels[at + SHIFTS + 2]) * levels[at + PLANE];
    }

    /** The layers in the block that holds a cell. */
    public int layersAt(int level, int cellX, int cellY, int cellZ) {
        return getInt(words, word(level, cellX, cellY, cellZ));
    }

    /** At least the layers in some cells, from the finest level on which they span two blocks per axis. */
    public int layersIn(CellBox cells) {
        int level = 0;
        while (level < top
                && (spansMany(cells, level, 0) || spansMany(cells, level, 1) || spansMany(cells, level, 2))) {
            level++;
        }
        int found = 0;
        for (int corner = 0; corner < (lattice.is3D ? 8 : 4); corner++) {
            found |= layersAt(
                    level,
                    (corner & 1) == 0 ? cells.firstX : cells.lastX,
                    (corner & 2) == 0 ? cells.firstY : cells.lastY,
                    (corner & 4) == 0 ? cells.firstZ : cells.lastZ);
        }
        return found;
    }

    private boolean spansMany(CellBox cells, int level, int axis) {
        return cells.last(axis) - cells.first(axis) > 1L << shift(level, axis);
    }

    /** Whether most leaves have nothing on a mask, so that a search gains by skipping them. */
    public boolean isRare(int mask) {
        return (commonLayers & mask) == 0;
    }

    /** The leaf of a cell. The leaves along a row have consecutive numbers. */
    public int leafAt(int cellX, int cellY, int cellZ) {
        return word(0, cellX, cellY, cellZ);
    }

    /** For a sort, which calls {@link #finish} after the last. */
    public void addToLeaf(int leaf, int layers) {
        setInt(words, leaf, getInt(words, leaf) | layers);
    }

    /** Fills the levels above the leaves. */
    public void finish() {
        countLeaves();
        for (int level = 1; level <= top; level++) {
            // The words below form sheets across the axis, and two sheets make one.
            int axis = splitAxis(level);
            int from = levels[(level - 1) * STRIDE + FIRST_WORD];
            int end = levels[level * STRIDE + FIRST_WORD];
            int sheets = blocks(level - 1, axis);
            int length = axis == 0 ? 1 : levels[(level - 1) * STRIDE + (axis == 1 ? ROW : PLANE)];
            for (int to = end, sheet = 0; from < end; ) {
                int other = sheet + 1 < sheets ? length : 0;
                for (int last = from + length; from != last; from++) {
                    setInt(words, to++, getInt(words, from) | getInt(words, from + other));
                }
                from += other;
                sheet = sheet + 2 < sheets ? sheet + 2 : 0;
            }
        }
    }

    private void countLeaves() {
        Arrays.fill(leavesOnLayer, 0);
        commonLayers = 0;
        int previous = 0;
        int repeats = 0;
        for (int word = levels[FIRST_WORD], end = word + leaves; word < end; word++, repeats++) {
            int layers = getInt(words, word);
            if (layers != previous) {
                count(previous, repeats);
                previous = layers;
                repeats = 0;
            }
        }
        count(previous, repeats);
    }

    private void count(int layers, int leafCount) {
        for (int rest = layers; rest != 0; rest &= rest - 1) {
            int layer = Integer.numberOfTrailingZeros(rest);
            leavesOnLayer[layer] += leafCount;
            commonLayers |= leavesOnLayer[layer] > leaves / RARITY ? 1 << layer : 0;
        }
    }

    /** Adds layers at an anchor of a finished pyramid. */
    void add(float x, float y, float z, int layers) {
        int cellX = lattice.x.cell(x);
        int cellY = lattice.y.cell(y);
        int cellZ = lattice.z.cell(z);
        count(layers & ~layersAt(0, cellX, cellY, cellZ), 1);
        for (int level = 0; level <= top && (layers & ~layersAt(level, cellX, cellY, cellZ)) != 0; level++) {
            int word = word(level, cellX, cellY, cellZ);
            setInt(words, word, getInt(words, word) | layers);
        }
    }

    void copyState(Pyramid other) {
        System.arraycopy(other.levels, 0, levels, 0, levels.length);
        System.arraycopy(other.leavesOnLayer, 0, leavesOnLayer, 0, Integer.SIZE);
        top = other.top;
        leaves = other.leaves;
        cellsPerLeaf = other.cellsPerLeaf;
        commonLayers = other.commonLayers;
    }
}
