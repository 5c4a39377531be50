package io.offgrid.examples;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;

/** Runs the example that the first argument names, whichever folder holds it. {@code mvn -Dexample=Name} calls this. */
public final class Launcher {
    private static final List<String> FOLDERS = List.of("", "battle.", "dyn4j.", "swarm.");

    private Launcher() {}

    public static void main(String[] args) throws Throwable {
        MethodHandles.lookup()
                .findStatic(find(args[0]), "main", MethodType.methodType(void.class, String[].class))
                .invokeExact(Arrays.copyOfRange(args, 1, args.length));
    }

    private static Class<?> find(String name) throws ClassNotFoundException {
        for (String folder : FOLDERS) {
            if (Launcher.class.getResource(folder.replace('.', '/') + name + ".class") != null) {
                return Class.forName(Launcher.class.getPackageName() + "." + folder + name);
            }
        }
        throw new IllegalArgumentException("there is no example " + name + "; docs/recipes.md lists them");
    }
}
