package io.offgrid;

/** A short list of half-open ranges, of buckets or of slots. */
final class Ranges {
    static final int CAPACITY = 32;

    final int[] starts = new int[CAPACITY];
    final int[] ends = new int[CAPACITY];
    int count;

    void add(int start, int end) {
        starts[count] = start;
        ends[count++] = end;
    }

    void setTo(int start, int end) {
        count = 0;
        add(start, end);
    }

    /** Becomes the slots of some buckets, leaving out those below {@code firstSlot}, and returns their number. */
    int setToSlots(Runs runs, Ranges buckets, int firstSlot) {
        int total = 0;
        count = buckets.count;
        for (int i = 0; i < count; i++) {
            int start = Math.max(runs.start(buckets.starts[i]), firstSlot);
            int end = Math.max(runs.start(buckets.ends[i]), firstSlot);
            starts[i] = start;
            ends[i] = end;
            total += end - start;
        }
        return total;
    }
}
