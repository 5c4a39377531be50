package io.offgrid;

import java.net.URL;
import java.net.URLClassLoader;

/** Loads the library afresh, as a host loads a plugin. */
class PluginLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    PluginLoader() {
        super(new URL[] {Kernels.class.getProtectionDomain().getCodeSource().getLocation()}, getPlatformClassLoader());
    }
}
