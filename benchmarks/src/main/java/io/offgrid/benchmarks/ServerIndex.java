package io.offgrid.benchmarks;

/** What a server's tick asks of its index. Each entity is on one of the lowest four layer bits. */
public interface ServerIndex {
    void add(int id, double x, double y, double z, int layer);

    void move(int id, double x, double y, double z);

    int within(double x, double y, double z, double radius, int mask, int[] out);
}
