package io.offgrid.internal.store;

/** Reads out every id in bucket order: in each bucket, the run and then the chain. */
public final class CellOrder {
    private final Store store;
    private final Runs runs;
    private final Chains chains;

    private int bucket;
    private int slot;
    private int runEnd;
    private int node;

    public CellOrder(Store store) {
        this.store = store;
        runs = store.runs;
        chains = store.chains;
    }

    /** Goes to the id that has this many before it. */
    public void seek(int rank) {
        bucket = -1;
        slot = 0;
        runEnd = 0;
        node = Chains.END;
        for (int i = 0; i < rank; i++) {
            next();
        }
    }

    /** There must be an id left. */
    public int next() {
        while (true) {
            while (slot < runEnd) {
                int id = runs.id(slot++);
                if (id != Runs.HOLE) {
                    return id;
                }
            }
            if (node != Chains.END) {
                int id = node;
                node = chains.next(id);
                return id;
            }
            if (++bucket >= store.buckets.count) {
                throw Store.raced();
            }
            runEnd = runs.size() > 0 ? runs.start(bucket + 1) : 0;
            node = chains.head(bucket);
        }
    }
}
