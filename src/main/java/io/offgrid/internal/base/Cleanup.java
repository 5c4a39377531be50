package io.offgrid.internal.base;

import static java.lang.invoke.MethodType.methodType;

import java.lang.foreign.Arena;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Ends arenas and threads whose owner has become unreachable.
 *
 * <p>Whatever a waiting thread or the cleaner holds is composed of method handles on the JDK's own classes. A lambda
 * would hold this library's class loader, and through it a grid or pool in a plugin's static field, which would then
 * never become unreachable.
 */
public final class Cleanup {
    /** Its thread ends once this class is unloaded and every action has run. */
    private static final Cleaner CLEANER = Cleaner.create();

    private static final MethodHandle CLOSE = instanceMethod(Arena.class, "close", void.class);

    private Cleanup() {}

    /** Closes a shared arena once its owner is unreachable, or earlier if the result is cleaned. */
    static Cleaner.Cleanable closeAfter(Object owner, Arena arena) {
        return CLEANER.register(owner, runnable(CLOSE.bindTo(arena)));
    }

    /**
     * Makes an unstarted daemon thread that runs {@code while (work.getAsBoolean()) LockSupport.park()}. While parked
     * it holds the work only weakly, and it ends once the work is unreachable.
     */
    public static Thread newParkingThread(String name, BooleanSupplier work) {
        MethodHandle park = staticMethod(LockSupport.class, "park", methodType(void.class));
        // An inherited thread-local value or context class loader could hold the creator's class loader too.
        Thread thread = Thread.ofPlatform()
                .daemon()
                .name(name)
                .inheritInheritableThreadLocals(false)
                .unstarted(runnable(MethodHandles.whileLoop(null, callWeakly(work), park)));
        MethodHandle unpark = staticMethod(LockSupport.class, "unpark", methodType(void.class, Thread.class));
        CLEANER.register(work, runnable(unpark.bindTo(thread)));
        return thread;
    }

    /** Composes {@code requireNonNullElse(weakWork.get(), () -> false).getAsBoolean()}. */
    private static MethodHandle callWeakly(BooleanSupplier work) {
        MethodHandle get =
                instanceMethod(WeakReference.class, "get", Object.class).bindTo(new WeakReference<>(work));
        BooleanSupplier stop = MethodHandleProxies.asInterfaceInstance(
                BooleanSupplier.class, MethodHandles.constant(boolean.class, false));
        MethodHandle orElse = staticMethod(Objects.class, "requireNonNullElse", MethodType.genericMethodType(2));
        MethodHandle workOrStop = MethodHandles.filterReturnValue(get, MethodHandles.insertArguments(orElse, 1, stop));
        return MethodHandles.filterReturnValue(
                workOrStop.asType(methodType(BooleanSupplier.class)),
                instanceMethod(BooleanSupplier.class, "getAsBoolean", boolean.class));
    }

    private static Runnable runnable(MethodHandle action) {
        return MethodHandleProxies.asInterfaceInstance(Runnable.class, action);
    }

    private static MethodHandle instanceMethod(Class<?> owner, String name, Class<?> result) {
        try {
            return MethodHandles.publicLookup().findVirtual(owner, name, methodType(result));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner.getName() + "." + name, e);
        }
    }

    private static MethodHandle staticMethod(Class<?> owner, String name, MethodType type) {
        try {
            return MethodHandles.publicLookup().findStatic(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner.getName() + "." + name, e);
        }
    }
}
