package io.offgrid.internal.base;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // only ends a hang
class ParallelPassesTest {
    private final int[] runs = new int[3];

    @Test
    void aTaskThatFailedIsNotRunAgain() {
        var failure = new IllegalStateException("from task 1");
        var rounds =
                new ParallelPasses((count, task) -> IntStream.range(0, count).forEach(task), 3);
        IntConsumer pass = task -> {
            if (runs[task]++ == 0 && task == 1) {
                throw failure;
            }
        };
        assertSame(failure, assertThrows(IllegalStateException.class, () -> rounds.runToEnd(3, pass)));
        assertArrayEquals(new int[] {1, 1, 1}, runs);
    }

    @Test
    void aTaskThatARunnerRepeatsOrCallsLateRunsOnce() {
        List<IntConsumer> queued = new ArrayList<>();
        ParallelPasses.Runner runner = (count, task) -> {
            task.accept(0);
            task.accept(0);
            queued.add(task);
            throw new InternalError("refused");
        };
        var rounds = new ParallelPasses(runner, 3);
        rounds.runToEnd(3, task -> runs[task]++);
        queued.getLast().accept(1);
        assertArrayEquals(new int[] {1, 1, 1}, runs);

        assertThrows(InternalError.class, () -> rounds.runOrFail(3, task -> runs[task]++));
        queued.getLast().accept(1);
        assertArrayEquals(new int[] {2, 1, 1}, runs);
    }

    @Test
    void aTaskThatTheRunnerLeftRunningIsAwaitedAndNotRepeated() {
        var begun = new Semaphore(0);
        var mayEnd = new Semaphore(0);
        Thread caller = Thread.currentThread();
        ParallelPasses.Runner runner = (count, task) -> {
            Thread.ofPlatform().daemon().start(() -> task.accept(0));
            begun.acquireUninterruptibly();
        };
        new ParallelPasses(runner, 3).runToEnd(3, task -> {
            if (!Thread.currentThread().equals(caller)) {
                begun.release();
                mayEnd.acquireUninterruptibly();
            } else if (task == 2) {
                mayEnd.release();
            }
            runs[task] += Thread.currentThread().equals(caller) ? 1 : 10;
        });
        assertArrayEquals(new int[] {10, 1, 1}, runs);
    }
}
