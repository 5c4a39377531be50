package io.offgrid.internal.base;

import static io.offgrid.internal.base.Reachability.keepAlive;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.util.ArrayList;
import java.util.List;

/**
 * The lifetime of one slab and of the memory that its readers need.
 *
 * <p>An owned arena is closed once this object is unreachable, and a reader's block is reused once that reader is. A
 * segment keeps neither alive, so every public call that touches the memory ends with {@link
 * Reachability#keepAlive} on its grid, reader or cursor.
 */
public final class GridMemory {
    /** Native memory that is lent to one reader at a time, as a slice. It is free once that slice is collected. */
    private static final class ReaderBlock {
        final MemorySegment memory;
        private PhantomReference<MemorySegment> view;

        ReaderBlock(MemorySegment memory) {
            this.memory = memory;
        }

        boolean isFree() {
            return view.refersTo(null);
        }

        MemorySegment lend() {
            MemorySegment lent = memory.asSlice(0);
            view = new PhantomReference<>(lent, null);
            return lent;
        }
    }

    /** Never started: asking whether it may access a segment tells whether the segment is confined. */
    private static final Thread OTHER_THREAD = new Thread(null, null, "offgrid-access-probe", 0, false);

    static {
        // Until a JVM makes its first heap segment, the JIT assumes that every segment is native, and then it discards
        // all that it compiled on that assumption. Making one now keeps a later toArray from undoing the warm-up.
        MemorySegment.ofArray(new int[0]);
    }

    /** Zeroed, and aligned to {@link Slab#ALIGNMENT}. */
    public final MemorySegment slab;

    private final Arena arena;
    private final boolean ownsArena;
    private final MemorySegment.Scope scope;
    /** The one thread that may touch the memory, or null if all may. */
    private final Thread owner;
    /** Volatile, so that the JIT hoists neither this check nor that of the scope out of a loop of reads. */
    private volatile boolean closed;

    /** Closes an owned arena. It is null for a borrowed one. */
    private final Cleaner.Cleanable release;

    private final List<ReaderBlock> readerBlocks = new ArrayList<>();
    private long readerBytes;

    private GridMemory(Arena arena, boolean ownsArena, long slabBytes) {
        this.arena = arena;
        this.ownsArena = ownsArena;
        this.scope = arena.scope();
        this.slab = allocate(slabBytes);
        this.owner = isShared(slab) ? null : Thread.currentThread();
        this.release = ownsArena ? Cleanup.closeAfter(this, arena) : null;
    }

    @SuppressWarnings("MustBeClosedChecker") // close() or the cleaner closes it
    public static GridMemory owned(long slabBytes) {
        Arena arena = Arena.ofShared();
        try {
            return new GridMemory(arena, true, slabBytes);
        } catch (OutOfMemoryError e) {
            arena.close();
            throw e;
        }
    }

    public static GridMemory borrowed(Arena arena, long slabBytes) {
        return new GridMemory(arena, false, slabBytes);
    }

    /** New memory of the same kind: owned, or from the same arena of the caller's. */
    public GridMemory another(long slabBytes) {
        try {
            return ownsArena ? owned(slabBytes) : borrowed(arena, slabBytes);
        } catch (IndexOutOfBoundsException arenaIsFull) {
            var explained = new OutOfMemoryError("the grid's arena has no room for " + footprint(slabBytes)
                    + " more bytes; give it a larger one, or build the grid without an arena");
            explained.initCause(arenaIsFull);
            throw explained;
        }
    }

    public static boolean isShared(MemorySegment segment) {
        return segment.isAccessibleBy(OTHER_THREAD);
    }

    /** What an allocation of this size takes from an arena, wherever the arena's free space starts. */
    public static long footprint(long bytes) {
        return bytes == 0 ? 0 : bytes + Slab.ALIGNMENT;
    }

    /**
     * Requests spare bytes and aligns within them. If a slicing arena were asked to align, it would skip bytes that
     * {@link #footprint} does not count.
     */
    private MemorySegment allocate(long bytes) {
        assert bytes > 0;
        MemorySegment allocation = request(footprint(bytes));
        if (!allocation.isNative()) {
            throw new IllegalArgumentException("arena is backed by the heap; use an arena of native memory");
        }
        MemorySegment aligned = allocation.asSlice(Math.floorMod(-allocation.address(), Slab.ALIGNMENT), bytes);
        // The JDK's arenas zero what they hand out; a caller's own need not.
        return ownsArena ? aligned : aligned.fill((byte) 0);
    }

    private MemorySegment request(long bytes) {
        try {
            return arena.allocate(bytes);
        } catch (OutOfMemoryError e) {
            var explained = new OutOfMemoryError("cannot allocate " + bytes
                    + " bytes of native memory; lower the grid's capacity, or give the process more memory"
                    + (ownsArena ? "" : " (for an automatic arena, raise -XX:MaxDirectMemorySize)"));
            explained.initCause(e);
            throw explained;
        }
    }

    /**
     * Returns this many zeroed ints for a new reader or cursor, which must hold on to the very segment returned.
     *
     * <p>Native blocks are reused and not freed one by one, because closing a shared arena pauses every thread. Only a
     * collection reveals a free block, and native memory prompts none. So the blocks together never outgrow the slab,
     * and further readers get a <b>heap segment</b>, which must not pass through {@link Segments}.
     */
    public synchronized MemorySegment allocateForReader(int words) {
        checkAccess();
        long bytes = (long) words * Integer.BYTES;
        if (bytes == 0) {
            return MemorySegment.NULL;
        }
        for (ReaderBlock block : readerBlocks) {
            if (block.memory.byteSize() == bytes && block.isFree()) {
                return block.lend().fill((byte) 0);
            }
        }
        if (readerBytes + footprint(bytes) <= slab.byteSize()) {
            try {
                return lendNewBlock(bytes);
            } catch (IndexOutOfBoundsException arenaIsFull) {
                // This is how a slicing arena says that it has no more room.
            }
        }
        return MemorySegment.ofArray(new int[words]);
    }

    private MemorySegment lendNewBlock(long bytes) {
        var block = new ReaderBlock(allocate(bytes));
        MemorySegment lent = block.lend();
        readerBlocks.add(block);
        readerBytes += footprint(bytes);
        return lent;
    }

    public synchronized long byteSize() {
        return footprint(slab.byteSize()) + readerBytes;
    }

    public void checkOpen() {
        if (closed || !scope.isAlive()) {
            throw new IllegalStateException("the grid or its arena is closed; build a new grid");
        }
        keepAlive(this);
    }

    /**
     * Throws whatever touching the memory would. Every write and every advance of a cursor calls it first, because a
     * refusal from a segment would come after counts on the heap have changed.
     */
    public void checkAccess() {
        checkOpen();
        checkThread();
    }

    private void checkThread() {
        if (owner != null && !owner.equals(Thread.currentThread())) {
            throw wrongThread();
        }
    }

    private WrongThreadException wrongThread() {
        return new WrongThreadException("the thread is " + Thread.currentThread() + "; use " + owner
                + ", to which the grid's arena is confined, or build the grid in a shared arena");
    }

    public synchronized void close() {
        if (!closed && scope.isAlive()) {
            checkThread();
        }
        closed = true;
        if (ownsArena) {
            release.clean();
        }
    }
}
