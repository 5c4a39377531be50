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

    public final MemorySegment slab;

    private final Arena arena;
    private final boolean ownsArena;
    private final MemorySegment.Scope scope;
    private boolean closed;
    private int readers;
    private long readerBytes;

    private GridMemory(Arena arena, boolean ownsArena, long bytes) {
        this.arena = arena;
        this.ownsArena = ownsArena;
        this.scope = arena.scope();
        this.slab = allocate(bytes);
    }

    @SuppressWarnings("MustBeClosedChecker") // close() closes it
    public static GridMemory owned(long bytes) {
        Arena arena = Arena.ofShared();
        try {
            return new GridMemory(arena, true, bytes);
        } catch (OutOfMemoryError e) {
            arena.close();
            throw e;
        }
    }

    public static GridMemory borrowed(Arena arena, long bytes) {
        return new GridMemory(arena, false, bytes);
    }

    public static boolean isShared(MemorySegment segment) {
        return segment.isAccessibleBy(OTHER_THREAD);
    }

    private MemorySegment allocate(long bytes) {
        try {
            MemorySegment segment = arena.allocate(bytes, Slab.ALIGNMENT);
            // The JDK's arenas zero what they hand out; a caller's own need not.
            return ownsArena ? segment : segment.fill((byte) 0);
        } catch (OutOfMemoryError e) {
            var explained = new OutOfMemoryError("cannot allocate " + bytes
                    + " bytes of native memory; lower the grid's capacity, or give the process more memory");
            explained.initCause(e);
            throw explained;
        }
    }

    /** Counts one more reader or cursor, and returns this many zeroed ints for it. */
    public synchronized MemorySegment admitReader(long words) {
        checkOpen();
        long bytes = words * Integer.BYTES;
        long budget = Math.max(MIN_READER_BUDGET, READER_BUDGET_IN_GRIDS * slab.byteSize());
        if (readers == MAX_READERS || readerBytes + bytes > budget) {
            throw new IllegalStateException("this grid already has " + readers + " readers and cursors, holding "
                    + readerBytes + " bytes until it closes; make one per thread at start-up and reuse it");
        }
        MemorySegment segment = bytes == 0 ? MemorySegment.NULL : allocate(bytes);
        readers++;
        readerBytes += bytes;
        return segment;
    }

    public synchronized long byteSize() {
        return slab.byteSize() + readerBytes;
    }

    public void checkOpen() {
        if (closed || !scope.isAlive()) {
            throw new IllegalStateException("the grid or its arena is closed; build a new grid");
        }
    }

    public synchronized void close() {
        if (!closed && ownsArena) {
            arena.close();
        }
        closed = true;
    }
}
