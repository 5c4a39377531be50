package io.offgrid.support;

import io.offgrid.Kernels;
import java.net.URL;
import java.net.URLClassLoader;

/** Loads the library afresh, as a host loads a plugin. */
public class PluginLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    public PluginLoader() {
        super(new URL[] {Kernels.class.getProtectionDomain().getCodeSource().getLocation()}, getPlatformClassLoader());
    }
}
