package io.offgrid.examples.dyn4j;

import java.util.BitSet;
import java.util.function.IntConsumer;

/**
 * The float boxes behind a {@link Dyn4jBroadPhase}, with ids from 0 up and no gaps. A search gives each match once, and
 * may give near misses too.
 */
interface BoxIndex extends AutoCloseable {
    interface PairConsumer {
        void accept(int first, int second);
    }

    /** Moves a box, or adds one under the next id. */
    void put(int id, float minX, float minY, float maxX, float maxY);

    void removeLast();

    /** Finds the touching pairs with at least one id among the subjects. */
    void findPairs(BitSet subjects, PairConsumer found);

    void findInBox(float minX, float minY, float maxX, float maxY, IntConsumer found);

    void findAlong(float x0, float y0, float x1, float y1, float radius, IntConsumer found);

    @Override
    void close();
}
