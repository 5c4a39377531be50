package io.offgrid.internal.base;

import java.lang.ref.Reference;

/** Keeps {@link Cleanup} from ending what a running call still uses. */
public final class Reachability {
    private Reachability() {}

    /**
     * Keeps an object, and all that it refers to, reachable until here. The JIT compiles this to no instruction.
     * Callers need no {@code finally}, because a call that throws makes no further use of the object.
     */
    @SuppressWarnings("ReachabilityFenceUsage")
    public static void keepAlive(Object owner) {
        Reference.reachabilityFence(owner);
    }
}
