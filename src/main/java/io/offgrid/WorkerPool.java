package io.offgrid;

import static io.offgrid.internal.base.Reachability.keepAlive;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.Cleanup;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/**
 * A fixed set of daemon threads for parallel loops, which allocates nothing per round. Workers spin for a few
 * microseconds after a round and then sleep, so an idle pool uses no CPU.
 *
 * <p>Thread-safe. The workers serve one round at a time: a round begun during another, from a task or from a second
 * thread, runs on its caller alone.
 *
 * <p>The workers end at {@link #close}, or after a garbage collection has found the pool unreachable. So that they hold
 * no plugin's class loader, they inherit neither thread-local values nor the context class loader.
 */
public final class WorkerPool implements TaskRunner, AutoCloseable {
    private static final int MAX_THREADS = 1024;
    /** Long enough to bridge the passes of a frame, since waking a sleeping thread takes about as long. */
    private static final long SPIN_NANOS = 50_000;

    /**
     * The classes that a worker uses and the constructor does not. The first use of a class goes through the class
     * loader, and a worker that waited there for a lock could use up the park permit that tells it of a round or of the
     * close. Naming them here resolves them before any worker starts.
     */
    @SuppressWarnings("UnusedVariable")
    private static final Class<?>[] RESOLVED = {IntConsumer.class, System.class, Throwable.class};

    private final Thread[] workers;

    /** Sleeping workers hold this weakly, so it is the pool that keeps them alive, and not the reverse. */
    private final BooleanSupplier work = this::workUntilIdle;

    private final AtomicBoolean busy = new AtomicBoolean();
    /** Counts down, so that a worker late for one round can only claim a valid task of the next. */
    private final AtomicInteger unclaimed = new AtomicInteger();

    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicReference<Throwable> failure = new AtomicReference<>();
    /** The caller sleeps on this monitor and never parks, because its park permit is not the pool's to give or take. */
    private final Object roundEnd = new Object();

    private volatile boolean callerSleeps;
    private volatile boolean closed;

    // Written before unclaimed is set, and read only by a thread that holds an unfinished task.
    private IntConsumer task;
    private int count;

    /**
     * Starts {@code threads - 1} workers.
     *
     * @param threads from 1 to 1024; the thread that calls {@link #run} counts as one
     */
    public WorkerPool(int threads) {
        Checks.between("threads", threads, 1, MAX_THREADS);
        workers = new Thread[threads - 1];
        for (int i = 0; i < workers.length; i++) {
            workers[i] = Cleanup.newParkingThread("offgrid-worker-" + (i + 1), work);
        }
        try {
            for (Thread worker : workers) {
                worker.start();
            }
        } catch (OutOfMemoryError noMoreThreads) {
            close();
            throw noMoreThreads;
        }
    }

    @Override
    public int threads() {
        return workers.length + 1;
    }

    /**
     * {@inheritDoc}
     *
     * <p>When a task throws, tasks not yet begun are skipped, the first exception is rethrown as it is, and the pool
     * stays usable. An interrupt does not end a round; the caller's interrupt status is kept.
     *
     * @throws IllegalStateException if the pool is closed
     */
    @Override
    public void run(int count, IntConsumer task) {
        Checks.between("count", count, 0, Integer.MAX_VALUE);
        Checks.notNull("task", task);
        if (closed) {
            throw new IllegalStateException("the pool is closed; create a new WorkerPool");
        }
        if (count > 1 && workers.length > 0 && busy.compareAndSet(false, true)) {
            runOnWorkers(count, task);
        } else {
            for (int index = 0; index < count; index++) {
                task.accept(index);
            }
        }
    }

    private void runOnWorkers(int count, IntConsumer task) {
        this.task = task;
        this.count = count;
        unfinished.set(count);
        unclaimed.set(count);
        for (int i = 0; i < Math.min(workers.length, count - 1); i++) {
            LockSupport.unpark(workers[i]);
        }
        runUnclaimed();
        awaitRound();
        Throwable thrown = failure.getAndSet(null);
        this.task = null;
        busy.set(false);
        keepAlive(this);
        if (thrown != null) {
            WorkerPool.<RuntimeException>rethrow(thrown);
        }
    }

    private void runUnclaimed() {
        for (int left = unclaimed.get(); left > 0; left = unclaimed.get()) {
            if (unclaimed.compareAndSet(left, left - 1)) {
                runTask(count - left);
            }
        }
    }

    private void runTask(int index) {
        try {
            if (failure.get() == null) {
                task.accept(index);
            }
        } catch (Throwable thrown) {
            failure.compareAndSet(null, thrown);
        }
        if (unfinished.decrementAndGet() == 0 && callerSleeps) {
            synchronized (roundEnd) {
                roundEnd.notifyAll();
            }
        }
    }

    private void awaitRound() {
        long since = System.nanoTime();
        while (unfinished.get() > 0) {
            if (!spin(since)) {
                sleepUntilRoundEnds();
            }
        }
    }

    private void sleepUntilRoundEnds() {
        boolean interrupted = Thread.interrupted(); // spares wait an exception, which would allocate
        synchronized (roundEnd) {
            callerSleeps = true;
            while (unfinished.get() > 0) {
                try {
                    roundEnd.wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            callerSleeps = false;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Serves rounds until it is time to sleep. Returns false if the pool is closed. */
    private boolean workUntilIdle() {
        long since = System.nanoTime();
        while (!closed) {
            Thread.interrupted(); // left set, the status would keep the worker from sleeping
            if (unclaimed.get() > 0) {
                runUnclaimed();
                since = System.nanoTime();
            } else if (!spin(since)) {
                return true;
            }
        }
        return false;
    }

    /** Spins once, or returns false if it is time to sleep. */
    private static boolean spin(long waitingSince) {
        Thread.onSpinWait();
        return System.nanoTime() - waitingSince < SPIN_NANOS;
    }

    @SuppressWarnings("unchecked") // the cast is erased, which lets a checked exception through unwrapped
    private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    /**
     * Ends the workers. A round in progress still finishes. Unless one is in progress, this waits until the workers are
     * gone, even if the caller is interrupted; its interrupt status is kept. Closing twice is harmless.
     */
    @Override
    public void close() {
        closed = true;
        for (Thread worker : workers) {
            LockSupport.unpark(worker);
        }
        if (busy.get()) {
            return; // the caller may be a task, which the workers could be waiting for
        }
        boolean interrupted = false;
        for (Thread worker : workers) {
            while (worker.isAlive()) {
                try {
                    worker.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
