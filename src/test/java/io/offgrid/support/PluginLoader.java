package io.offgrid.support;

import io.offgrid.Kernels;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.stream.Stream;

/** Loads the library afresh, as a host loads a plugin. */
public class PluginLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    /** Also loads the classes that lie beside the given ones, as the plugin's own code. */
    public PluginLoader(Class<?>... plugin) {
        super(
                Stream.concat(Stream.of(Kernels.class), Stream.of(plugin))
                        .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                        .toArray(URL[]::new),
                getPlatformClassLoader());
    }
}
