package io.offgrid;

import java.util.function.IntConsumer;

/** A parallel loop. Implement it to run a grid's sorts on your own job system, or use {@link WorkerPool}. */
public interface TaskRunner {
    /**
     * Returns how many tasks can run at once. A builder reads it when it builds a grid.
     *
     * @return at least 1
     */
    int threads();

    /**
     * Calls the task once with each index from 0 to {@code count - 1}, in any order and on any threads.
     *
     * <p>The tasks must see what the caller wrote before the call, and the caller what the tasks wrote. This method
     * must not return or throw while a task is running, and must throw if a task did.
     *
     * @param count the number of tasks, zero or more
     * @param task the work; keep it in a field, since a capturing lambda is allocated each time it is evaluated
     */
    void run(int count, IntConsumer task);
}
