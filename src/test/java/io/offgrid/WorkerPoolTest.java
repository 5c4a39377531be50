package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Dice;
import io.offgrid.support.Fork;
import io.offgrid.support.Oracle;
import io.offgrid.support.PluginLoader;
import java.lang.management.ManagementFactory;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // only ends a hang
class WorkerPoolTest {
    @AutoClose
    private final WorkerPool pool = new WorkerPool(3);

    /** Holds three tasks until each has its own thread, and returns the two that are not the caller. */
    private static Set<Thread> workers(WorkerPool pool) {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        var allThere = new Phaser(3);
        pool.run(3, index -> {
            threads.add(Thread.currentThread());
            allThere.arriveAndAwaitAdvance();
        });
        assertTrue(threads.remove(Thread.currentThread()));
        assertEquals(2, threads.size());
        return threads;
    }

    @Test
    void everyIndexRunsOnceInEveryRound() {
        for (int round = 0; round < 20_000; round++) {
            var runs = new AtomicIntegerArray(round % 9);
            pool.run(runs.length(), runs::incrementAndGet);
            for (int index = 0; index < runs.length(); index++) {
                assertEquals(1, runs.get(index));
            }
        }
    }

    @Test
    void aWorkersExceptionReachesTheCallerAndThePoolGoesOn() {
        var failure = new AssertionError("from a worker");
        Thread caller = Thread.currentThread();
        var allThere = new Phaser(3);
        assertSame(
                failure,
                assertThrows(
                        AssertionError.class,
                        () -> pool.run(3, index -> {
                            allThere.arriveAndAwaitAdvance();
                            if (!Thread.currentThread().equals(caller)) {
                                throw failure;
                            }
                        })));
        assertEquals(2, workers(pool).size());
    }

    @Test
    void idleWorkersSleepEvenAfterAnInterrupt() throws InterruptedException {
        for (Thread worker : workers(pool)) {
            worker.interrupt();
            while (worker.isInterrupted() || worker.getState() != Thread.State.WAITING) {
                Thread.sleep(1);
            }
        }
        assertEquals(2, workers(pool).size());
    }

    @Test
    void anInterruptedCallerFinishesTheRoundAndStaysInterrupted() {
        Thread caller = Thread.currentThread();
        var allThere = new Phaser(3);
        var finished = new AtomicInteger();
        pool.run(3, index -> {
            allThere.arriveAndAwaitAdvance();
            if (Thread.currentThread().equals(caller)) {
                caller.interrupt();
                finished.incrementAndGet();
                return;
            }
            while (finished.get() == 0 || caller.isInterrupted()) { // until it has had to wait, and cleared the status
                Thread.onSpinWait();
            }
            finished.incrementAndGet();
        });
        assertEquals(3, finished.get());
        assertTrue(Thread.interrupted());
    }

    @Test
    void aTaskMayStartARoundOrCloseThePool() {
        var runs = new AtomicInteger();
        pool.run(4, outer -> pool.run(5, inner -> runs.incrementAndGet()));
        pool.run(4, index -> {
            pool.close();
            runs.incrementAndGet();
        });
        assertEquals(24, runs.get());
    }

    @Test
    void theCallerCountsAsAThread() {
        assertEquals(3, pool.threads());
        assertThrows(IllegalArgumentException.class, () -> pool.run(-1, index -> {}));
    }

    @Test
    void closeEndsTheWorkers() {
        Set<Thread> workers = workers(pool);
        pool.close();
        assertFalse(workers.stream().anyMatch(Thread::isAlive));
        assertThrows(IllegalStateException.class, () -> pool.run(1, index -> {}));
    }

    @Test
    void closeOnAnInterruptedThreadStillEndsTheWorkers() {
        for (int round = 0; round < 50; round++) {
            var own = new WorkerPool(3);
            Set<Thread> workers = workers(own);
            Thread.currentThread().interrupt();
            own.close();
            assertFalse(workers.stream().anyMatch(Thread::isAlive));
            assertTrue(Thread.interrupted());
        }
    }

    /** The JDK may rewrite a method handle after some calls, which would allocate on a worker that wakes. */
    static final class SleepAndWake {
        public static void main(String[] args) {
            var counter = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            try (var pool = new WorkerPool(3)) {
                Thread[] workers = workers(pool).toArray(Thread[]::new);
                long[] bytes = new long[400];
                for (int round = 0; round < bytes.length; round++) {
                    pool.run(3, index -> {});
                    LockSupport.parkNanos(200_000);
                    for (Thread worker : workers) {
                        while (worker.getState() != Thread.State.WAITING) {
                            LockSupport.parkNanos(50_000);
                        }
                        bytes[round] += counter.getThreadAllocatedBytes(worker.threadId());
                    }
                }
                System.out.println(bytes[bytes.length - 1] - bytes[0]);
            }
        }
    }

    @Test
    @Tag("once")
    void workersAllocateNothingToSleepAndWake() throws Exception {
        assertEquals("0", Fork.run("-Xint", SleepAndWake.class));
    }

    /** Loads classes under a lock, and notes those that a thread had to wait for. */
    private static final class LockingLoader extends PluginLoader {
        static {
            registerAsParallelCapable();
        }

        final ReentrantLock lock = new ReentrantLock();
        final Set<String> awaited = ConcurrentHashMap.newKeySet();

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!lock.tryLock()) {
                awaited.add(name);
                lock.lock();
            }
            try {
                return super.loadClass(name, resolve);
            } finally {
                lock.unlock();
            }
        }
    }

    /** A worker that waited there would use up the park permit that tells it of a round or of the close. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWorkerNeverWaitsInTheClassLoader(boolean runsARound) throws Exception {
        try (var loader = new LockingLoader()) {
            loader.lock.lock();
            try {
                Set<Thread> others = Thread.getAllStackTraces().keySet();
                Class<?> type = loader.loadClass(WorkerPool.class.getName());
                var own = (AutoCloseable) type.getConstructor(int.class).newInstance(2);
                Thread worker = Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().startsWith("offgrid-") && !others.contains(thread))
                        .findAny()
                        .orElseThrow();
                while (worker.getState() != Thread.State.WAITING) {
                    Thread.sleep(1);
                }
                assertEquals(Set.of(), loader.awaited);
                if (runsARound) {
                    var bothThere = new Phaser(2);
                    IntConsumer task = index -> bothThere.arriveAndAwaitAdvance();
                    type.getMethod("run", int.class, IntConsumer.class).invoke(own, 2, task);
                }
                own.close();
                assertFalse(worker.isAlive());
            } finally {
                loader.lock.unlock();
            }
        }
    }

    /**
     * A park with a permit returns at once, so whether another thread ever sees this one asleep tells if it had one.
     */
    private static boolean takePermit() throws InterruptedException {
        Thread caller = Thread.currentThread();
        var slept = new AtomicBoolean();
        var returned = new AtomicBoolean();
        Thread watcher = Thread.ofPlatform().unstarted(() -> {
            while (!returned.get() && !slept.get()) {
                if (caller.getState() == Thread.State.WAITING && !returned.get()) {
                    slept.set(true);
                    LockSupport.unpark(caller);
                }
            }
        });
        watcher.start();
        LockSupport.park();
        returned.set(true);
        watcher.join();
        LockSupport.unpark(caller); // whatever the watcher did, this pair leaves no permit
        LockSupport.park();
        return !slept.get();
    }

    /** A round in which the caller waits for a worker, or is itself the last to finish. Its tasks never park. */
    private void runRound(boolean callerSleeps) {
        Thread caller = Thread.currentThread();
        var begun = new AtomicInteger();
        pool.run(2, index -> {
            begun.incrementAndGet();
            boolean outlastsCaller = callerSleeps && !Thread.currentThread().equals(caller);
            while (begun.get() < 2 || (outlastsCaller && caller.getState() != Thread.State.WAITING)) {
                Thread.onSpinWait();
            }
        });
    }

    /** A park may return for no reason, and may look asleep for an instant, so most rounds must agree but not all. */
    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void aRoundNeitherGivesNorTakesTheCallersParkPermit(boolean hadPermit, boolean callerSleeps)
            throws InterruptedException {
        int kept = 0;
        for (int round = 0; round < 40; round++) {
            if (hadPermit) {
                LockSupport.unpark(Thread.currentThread());
            }
            runRound(callerSleeps);
            kept += takePermit() == hadPermit ? 1 : 0;
        }
        assertTrue(kept >= 30, kept + " of 40");
    }

    @Test
    void concurrentReadersEachMatchTheOracle() {
        for (long seed = 0; seed < 20; seed++) {
            var dice = new Dice(seed);
            var oracle = new Oracle(dice.axes, 300);
            try (var any = new AnyGrid(AnyGrid.builder(dice.axes)
                    .capacity(300)
                    .cellSize(dice.cellSize)
                    .bodies()
                    .build())) {
                for (int id = 0; id < 300; id++) {
                    oracle.put(id, Oracle.Thing.ball(dice.position(), dice.bodyRadius()));
                    any.insertBall(id, oracle.things[id].center, oracle.things[id].radius);
                    if (id == 150) {
                        any.grid.pack();
                    }
                }
                var allThere = new Phaser(3);
                pool.run(3, index -> {
                    var own = new AnyGrid(any.grid);
                    allThere.arriveAndAwaitAdvance();
                    for (Oracle.Thing thing : oracle.things) {
                        var point = Oracle.Thing.ball(thing.center, 0);
                        assertArrayEquals(
                                oracle.ids(id -> oracle.within(point, dice.cellSize, id)),
                                own.idsWithin(thing.center, dice.cellSize));
                    }
                });
            }
        }
    }
}
