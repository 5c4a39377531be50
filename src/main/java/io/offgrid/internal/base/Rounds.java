package io.offgrid.internal.base;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** Splits the passes of a rebuild or pack among the grid's workers. */
public final class Rounds {
    /** A parallel loop, under the contract of the public {@code TaskRunner}. */
    public interface Runner {
        void run(int count, IntConsumer task);
    }

    /** Less work than this is not worth waking a thread for. */
    public static final int MIN_ITEMS_PER_TASK = 4096;

    /** Each task needs its own table of counts, and past this many the tables cost more than the threads save. */
    public static final int MAX_TASKS = 16;

    public final int maxTasks;

    private final Runner workers;
    private final boolean[] done;
    private final RuntimeException[] failures;
    private final IntConsumer markingPass = this::runAndMark;
    private IntConsumer pass;

    public Rounds(Runner workers, int maxTasks) {
        this.workers = workers;
        this.maxTasks = maxTasks;
        this.done = new boolean[maxTasks];
        this.failures = new RuntimeException[maxTasks];
    }

    public int tasksFor(int items) {
        return Math.clamp(items / MIN_ITEMS_PER_TASK, 1, maxTasks);
    }

    /** Where part {@code index} of {@code parts} begins among this many items. */
    public static int boundary(int items, int index, int parts) {
        return (int) ((long) items * index / parts);
    }

    /** Fails, while the grid is still untouched, if the workers would not take a pass of this many tasks. */
    public void checkWorkers(int tasks) {
        runOrFail(tasks, task -> {});
    }

    /** Runs a pass that changes nothing, and throws what the runner or the first failed task threw. */
    public void runOrFail(int tasks, IntConsumer pass) {
        if (tasks == 1) {
            pass.accept(0);
            return;
        }
        this.pass = pass;
        Arrays.fill(done, false);
        Arrays.fill(failures, null);
        workers.run(tasks, markingPass);
        for (int task = 0; task < tasks; task++) {
            if (failures[task] != null) {
                throw failures[task];
            }
            if (!done[task]) {
                throw new IllegalStateException("the TaskRunner returned before task " + task + " of " + tasks
                        + " was done; its run method must wait for every task");
            }
        }
    }

    /** Runs a pass of a write that cannot turn back: what the workers refuse, the calling thread does. */
    public void runToEnd(int tasks, IntConsumer pass) {
        if (tasks == 1) {
            pass.accept(0);
            return;
        }
        try {
            runOrFail(tasks, pass);
        } catch (RuntimeException refusal) {
            for (int task = 0; task < tasks; task++) {
                if (!done[task]) {
                    pass.accept(task);
                }
            }
        }
    }

    /** Throws nothing at the runner: many, like parallel streams, would give up while other tasks still run. */
    private void runAndMark(int task) {
        try {
            pass.accept(task);
            done[task] = true;
        } catch (RuntimeException failure) {
            failures[task] = failure;
        }
    }
}
