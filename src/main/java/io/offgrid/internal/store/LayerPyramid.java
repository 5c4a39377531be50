package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * An occupancy pyramid, which lets a search skip the areas of a table that have nothing on its layers. A <i>node</i>
 * stands for a box of cells, and has one word with the layers of the entries anchored there. The nodes of level 0 are
 * the <i>leaves</i>. Each level above joins pairs of nodes along one axis, up to a single node. Single writes only add
 * layers, so a node may list layers that have left it.
 *
 * A hashed table is mostly empty space, so its pyramid is <i>sparse</i>: only nodes with entries have a word.
 */
public final class LayerPyramid {
    public static final int ENTRIES_PER_LEAF = 16;

    /** A dense pyramid needs three words per leaf, since a level has at most two thirds of the words below it. */
    private static final int WORDS_PER_LEAF = 4;

    /** The key of a sparse node has a bit for each level above it, and one more. */
    private static final int MAX_LEVELS = Long.SIZE;

    // Scanning a leaf of a hashed table visits all of its cells, even the empty ones. So a sparse pyramid is built only
    // if the table has at least MIN_GAIN entries per cell of one leaf, and all its leaves together have at most
    // MAX_WASTE cells per entry.
    private static final int MIN_GAIN = 16;
    private static final int MAX_WASTE = 32;

    /** The fewest cells in a leaf of a sparse pyramid. */
    private static final int MIN_SPARSE_LEAF = 16;

    /** A layer is rare if at most one in this many leaves has it. */
    private static final int RARITY = 4;

    // Each level has STRIDE ints in the levels array: its first word, its words per row and per plane, the axis along
    // which it joins nodes, and a shift per axis. In a sparse pyramid the first three are instead bit positions in a
    // key: those of its leading one, of y and of z.
    private static final int FIRST_WORD = 0;
    private static final int ROW = 1;
    private static final int PLANE = 2;
    private static final int AXIS = 3;
    private static final int SHIFTS = 4;
    private static final int STRIDE = 7;

    private final CellMap cellMap;
    private final MemorySegment words;
    private final SparseNodes sparse;
    private final int[] levels;
    private final int[] leavesOnLayer = new int[Integer.SIZE];
    private boolean isSparse;
    private int top;
    private int leaves;
    private double cellsPerLeaf;
    private int commonLayers;

    LayerPyramid(CellMap cellMap, MemorySegment words) {
        this.cellMap = cellMap;
        this.words = words;
        sparse = new SparseNodes(words);
        // There are no more levels than leaves, so a small grid stays small on the heap.
        levels = new int[Math.clamp(words.byteSize() / Integer.BYTES / WORDS_PER_LEAF, 1, MAX_LEVELS) * STRIDE];
    }

    public static int maxWords(int entries) {
        return WORDS_PER_LEAF * (entries / ENTRIES_PER_LEAF + 1);
    }

    public int maxLevels() {
        return levels.length / STRIDE;
    }

    /** Plans a dense pyramid that begins at a given word, with every leaf empty. A hashed table gets a single leaf. */
    public void plan(int entries, int firstWord) {
        isSparse = false;
        Arrays.fill(levels, 0, STRIDE, 0);
        while (nodes(0) > (cellMap.isHashed ? 1 : Math.max(1, entries / ENTRIES_PER_LEAF))) {
            joinAlongShortestAxis(0);
        }
        leaves = (int) nodes(0);
        stackLevels();
        for (int level = 0; level <= top; level++) {
            int at = level * STRIDE;
            levels[at + FIRST_WORD] = firstWord;
            levels[at + ROW] = nodes(level, 0);
            levels[at + PLANE] = nodes(level, 0) * nodes(level, 1);
            firstWord += (int) nodes(level);
        }
        for (int word = levels[FIRST_WORD]; word < firstWord; word++) {
            setInt(words, word, 0);
        }
    }

    /** Resets the leaves to single cells. Call it before the first call of {@link #planSparse}. */
    public void startSparse() {
        Arrays.fill(levels, 0, STRIDE, 0);
        leaves = 0;
    }

    /** Plans an empty sparse pyramid with larger leaves than the last call did. Returns false if they would not pay. */
    public boolean planSparse(int entries, int firstWord) {
        if (isWasteful(entries)) {
            return false;
        }
        do {
            if (nodes(0) <= 2) {
                return false;
            }
            joinAlongShortestAxis(0);
        } while (cellMap.cells() < MIN_SPARSE_LEAF * nodes(0) || bits(0, 0) + bits(0, 1) + bits(0, 2) >= maxLevels());
        if (cellMap.cells() / nodes(0) * MIN_GAIN > entries
                || !cellMap.separatesRows(1 << shift(0, 0), 1 << shift(0, 1), 1 << shift(0, 2))) {
            return false;
        }
        stackLevels();
        for (int level = 0; level <= top; level++) {
            int at = level * STRIDE;
            levels[at + FIRST_WORD] = top - level;
            levels[at + ROW] = bits(level, 0);
            levels[at + PLANE] = bits(level, 0) + bits(level, 1);
        }
        isSparse = true;
        sparse.clear(firstWord, maxWords(entries));
        leaves = 0;
        Arrays.fill(leavesOnLayer, 0);
        return true;
    }

    /** Whether scanning every leaf of a sparse pyramid would cost too many scans of its table. */
    public boolean isWasteful(int entries) {
        return leaves * cellsPerLeaf > (double) MAX_WASTE * entries;
    }

    private void stackLevels() {
        cellsPerLeaf = cellMap.cells() / nodes(0);
        for (top = 0; nodes(top) > 1; top++) {
            System.arraycopy(levels, top * STRIDE, levels, (top + 1) * STRIDE, STRIDE);
            joinAlongShortestAxis(top + 1);
        }
    }

    /** How many bits it takes to number the nodes along an axis. */
    private int bits(int level, int axis) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(nodes(level, axis) - 1);
    }

    private void joinAlongShortestAxis(int level) {
        int shortest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            if (nodes(level, axis) > 1 && side(level, axis) < least) {
                shortest = axis;
                least = side(level, axis);
            }
        }
        levels[level * STRIDE + AXIS] = shortest;
        levels[level * STRIDE + SHIFTS + shortest]++;
    }

    private double nodes(int level) {
        return (double) nodes(level, 0) * nodes(level, 1) * nodes(level, 2);
    }

    public int nodes(int level, int axis) {
        return ((cellMap.along(axis).count() - 1) >> shift(level, axis)) + 1;
    }

    /** The length of a node along an axis. */
    public double side(int level, int axis) {
        return cellMap.along(axis).width() * (double) (1L << shift(level, axis));
    }

    public double cellsPerLeaf() {
        return cellsPerLeaf;
    }

    /** The level with one node. */
    public int top() {
        return top;
    }

    /** A node is {@code 1 << shift} cells long along an axis, counted from the table's first cell. */
    public int shift(int level, int axis) {
        return levels[level * STRIDE + SHIFTS + axis];
    }

    /** The axis along which the two children of a node above level 0 lie. */
    public int splitAxis(int level) {
        return levels[level * STRIDE + AXIS];
    }

    private int word(int level, int cellX, int cellY, int cellZ) {
        if (isSparse) {
            return sparse.word(sparse.find(key(level, cellX, cellY, cellZ)));
        }
        int at = level * STRIDE;
        return levels[at + FIRST_WORD]
                + ((cellX - cellMap.x.first) >> levels[at + SHIFTS])
                + ((cellY - cellMap.y.first) >> levels[at + SHIFTS + 1]) * levels[at + ROW]
                + ((cellZ - cellMap.z.first) >> levels[at + SHIFTS + 2]) * levels[at + PLANE];
    }

    private long key(int level, int cellX, int cellY, int cellZ) {
        int at = level * STRIDE;
        return 1L << levels[at + FIRST_WORD]
                | (cellX - cellMap.x.first) >> levels[at + SHIFTS]
                | (long) ((cellY - cellMap.y.first) >> levels[at + SHIFTS + 1]) << levels[at + ROW]
                | (long) ((cellZ - cellMap.z.first) >> levels[at + SHIFTS + 2]) << levels[at + PLANE];
    }

    /** The layers in the node that holds a cell. */
    public int layersAt(int level, int cellX, int cellY, int cellZ) {
        return getInt(words, word(level, cellX, cellY, cellZ));
    }

    /**
     * A superset of the layers in some cells. It reads their corners at the lowest level at which they are sure to span
     * at most two nodes per axis.
     */
    public int layersIn(CellBox cells) {
        int level = 0;
        while (level < top
                && (spansMany(cells, level, 0) || spansMany(cells, level, 1) || spansMany(cells, level, 2))) {
            level++;
        }
        int found = 0;
        for (int corner = 0; corner < (cellMap.is3D ? 8 : 4); corner++) {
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

    /** The leaf of a cell in a dense pyramid. The leaves along a row have consecutive numbers. */
    public int leafAt(int cellX, int cellY, int cellZ) {
        return word(0, cellX, cellY, cellZ);
    }

    /** Adds layers to a leaf of a dense pyramid. The sort must call {@link #finish} after the last leaf. */
    public void addToLeaf(int leaf, int layers) {
        setInt(words, leaf, getInt(words, leaf) | layers);
    }

    /**
     * Adds an entry to its node at every level of a sparse pyramid, and returns false if the nodes do not fit. An entry
     * on no layer gets nodes too, since a later write may give it layers. The sort must call {@link #finish} after the
     * last entry.
     */
    public boolean addSparse(int cellX, int cellY, int cellZ, int layers) {
        for (int level = 0; level <= top; level++) {
            long key = key(level, cellX, cellY, cellZ);
            int position = sparse.find(key);
            int old = getInt(words, sparse.word(position));
            if (sparse.isFree(position)) {
                if (sparse.isFull()) {
                    return false;
                }
                sparse.claim(position, key);
                leaves += level == 0 ? 1 : 0;
            } else if ((layers & ~old) == 0) {
                break;
            }
            count(level == 0 ? layers & ~old : 0, 1);
            setInt(words, sparse.word(position), old | layers);
        }
        return true;
    }

    /** Fills the levels above the leaves, and finds the common layers. */
    public void finish() {
        commonLayers = 0;
        if (isSparse) {
            count(Entries.ALL_LAYERS, 0);
            return;
        }
        countLeaves();
        for (int level = 1; level <= top; level++) {
            // The level below is a stack of sheets across the split axis. Each pair of sheets is ORed into one, and an
            // odd last sheet is paired with itself.
            int axis = splitAxis(level);
            int from = levels[(level - 1) * STRIDE + FIRST_WORD];
            int end = levels[level * STRIDE + FIRST_WORD];
            int sheets = nodes(level - 1, axis);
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
        int cellX = cellMap.x.cell(x);
        int cellY = cellMap.y.cell(y);
        int cellZ = cellMap.z.cell(z);
        count(layers & ~layersAt(0, cellX, cellY, cellZ), 1);
        for (int level = 0; level <= top && (layers & ~layersAt(level, cellX, cellY, cellZ)) != 0; level++) {
            int word = word(level, cellX, cellY, cellZ);
            setInt(words, word, getInt(words, word) | layers);
        }
    }

    void copyState(LayerPyramid other) {
        System.arraycopy(other.levels, 0, levels, 0, levels.length);
        System.arraycopy(other.leavesOnLayer, 0, leavesOnLayer, 0, Integer.SIZE);
        sparse.copyState(other.sparse);
        isSparse = other.isSparse;
        top = other.top;
        leaves = other.leaves;
        cellsPerLeaf = other.cellsPerLeaf;
        commonLayers = other.commonLayers;
    }
}
