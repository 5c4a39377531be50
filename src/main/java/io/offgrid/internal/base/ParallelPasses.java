package io.offgrid.internal.base;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;

/**
 * Splits the passes of a rebuild or pack among the grid's workers. Whatever the runner does, no task runs twice, since
 * a pass need not be idempotent, and none is still running when its pass returns. Only the writing thread may call it.
 */
public final class ParallelPasses {
    /** A parallel loop, under the contract of the public {@code TaskRunner}. */
    public interface Runner {
        void run(int count, IntConsumer task);
    }

    /** Less work than this is not worth waking a thread for. */
    public static final int MIN_ITEMS_PER_TASK = 4096;

    /** Each task needs its own table of counts, and past this many the tables cost more than the threads save. */
    public static final int MAX_TASKS = 16;

    // The states of a task. Between passes none is waiting, so a runner's late call does nothing.
    private static final int ENDED = 0;
    private static final int WAITING = 1;
    private static final int RUNNING = 2;

    public final int maxTasks;

    private final Runner workers;
    private final AtomicIntegerArray states;
    private final Throwable[] failures;
    private final IntConsumer runOnce = this::runOnce;
    private IntConsumer pass;

    /** The workers may be null if there is only one task. */
    public ParallelPasses(Runner workers, int maxTasks) {
        assert maxTasks == 1 || (workers != null && maxTasks > 1 && maxTasks <= MAX_TASKS);
        this.workers = workers;
        this.maxTasks = maxTasks;
        this.states = new AtomicIntegerArray(maxTasks);
        this.failures = new Throwable[maxTasks];
    }

    public int tasksFor(int items) {
        return Math.clamp(items / MIN_ITEMS_PER_TASK, 1, maxTasks);
    }

    /** Where a task's share begins when some items are split evenly among the tasks. */
    public static int boundary(int items, int task, int tasks) {
        assert items >= 0 && task >= 0 && task <= tasks;
        return (int) ((long) items * task / tasks);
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
        open(tasks, pass);
        int firstUnfinished;
        try {
            workers.run(tasks, runOnce);
        } finally {
            firstUnfinished = close(tasks);
        }
        throwFirstFailure(tasks);
        if (firstUnfinished < tasks) {
            throw new IllegalStateException("the TaskRunner returned before task " + firstUnfinished + " of " + tasks
                    + " was done; its run method must wait for every task");
        }
    }

    /**
     * Runs a pass of a write that cannot turn back: the calling thread does the tasks that the workers never began.
     * Throws what the first failed task threw.
     */
    public void runToEnd(int tasks, IntConsumer pass) {
        if (tasks == 1) {
            pass.accept(0);
            return;
        }
        open(tasks, pass);
        try {
            workers.run(tasks, runOnce);
        } catch (Throwable refusal) {
            // Even an error, as from a thread that cannot start, must not leave half a grid.
        }
        for (int task = 0; task < tasks; task++) {
            runOnce(task);
        }
        close(tasks);
        throwFirstFailure(tasks);
    }

    private void open(int tasks, IntConsumer pass) {
        assert tasks > 1 && tasks <= maxTasks;
        this.pass = pass;
        Arrays.fill(failures, null);
        for (int task = 0; task < tasks; task++) {
            states.set(task, WAITING);
        }
    }

    /**
     * Runs a task unless it has begun already. A failure is recorded and not thrown, because many runners, such as
     * parallel streams, would then return while other tasks still run.
     */
    private void runOnce(int task) {
        if (states.get(task) == WAITING && states.compareAndSet(task, WAITING, RUNNING)) {
            try {
                pass.accept(task);
            } catch (RuntimeException | Error failure) {
                failures[task] = failure;
            } finally {
                states.set(task, ENDED);
            }
        }
    }

    /** Cancels waiting tasks and waits for running ones. Returns the first that had not ended, or else their number. */
    private int close(int tasks) {
        int firstUnfinished = tasks;
        for (int task = tasks - 1; task >= 0; task--) {
            while (states.get(task) != ENDED) {
                firstUnfinished = task;
                states.compareAndSet(task, WAITING, ENDED);
                Thread.onSpinWait();
            }
        }
        return firstUnfinished;
    }

    private void throwFirstFailure(int tasks) {
        for (int task = 0; task < tasks; task++) {
            if (failures[task] instanceof RuntimeException exception) {
                throw exception;
            }
            if (failures[task] instanceof Error error) {
                throw error;
            }
        }
    }
}
