package io.offgrid.internal.base;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A grid's native memory: who owns it, whether it is still open, and how much of it readers may take. */
public final class GridMemory {
    public static final int MAX_READERS = 1024;

    private static final long MIN_READER_BUDGET = 256L << 20;
    private static final int READER_BUDGET_IN_GRIDS = 8;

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

    private int readers;
    private long readerBytes;

    private GridMemory(Arena arena, boolean ownsArena, long slabBytes) {
        this.arena = arena;
        this.ownsArena = ownsArena;
        this.scope = arena.scope();
        this.slab = allocate(slabBytes);
        this.owner = isShared(slab) ? null : Thread.currentThread();
    }

    @SuppressWarnings("MustBeClosedChecker") // close() closes it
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

    /** Counts one more reader or cursor, and returns this many zeroed ints for it. */
    public synchronized MemorySegment admitReader(long words) {
        checkOpen();
        long bytes = words * Integer.BYTES;
        long budget = Math.max(MIN_READER_BUDGET, READER_BUDGET_IN_GRIDS * slab.byteSize());
        if (readers == MAX_READERS || readerBytes + footprint(bytes) > budget) {
            throw new IllegalStateException("this grid already has " + readers + " readers and cursors, holding "
                    + readerBytes + " bytes until it closes; make one per thread at start-up and reuse it");
        }
        MemorySegment segment = bytes == 0 ? MemorySegment.NULL : allocate(bytes);
        readers++;
        readerBytes += footprint(bytes);
        return segment;
    }

    public synchronized long byteSize() {
        return footprint(slab.byteSize()) + readerBytes;
    }

    public void checkOpen() {
        if (closed || !scope.isAlive()) {
            throw new IllegalStateException("the grid or its arena is closed; build a new grid");
        }
    }

    /**
     * Throws whatever touching the memory would. Every write and every advance of a cursor calls it first, because a
     * refusal from a segment would come after counts on the heap have changed.
     */
    public void checkAccess() {
        checkOpen();
        if (owner != null && !owner.equals(Thread.currentThread())) {
            throw wrongThread();
        }
    }

    private WrongThreadException wrongThread() {
        return new WrongThreadException("the thread is " + Thread.currentThread() + "; use " + owner
                + ", to which the grid's arena is confined, or build the grid in a shared arena");
    }

    public synchronized void close() {
        if (!closed && ownsArena) {
            arena.close();
        }
        closed = true;
    }
}
