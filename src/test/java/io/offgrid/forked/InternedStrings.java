package io.offgrid.forked;

import io.offgrid.SpatialGrid;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs {@link EveryOperation} with every string constant of the library interned. Otherwise the JVM creates those of a
 * class on the thread that first asks C2 to compile one of its methods, which may be in any frame.
 */
final class InternedStrings {
    /** The JVM's table of interned strings holds them only weakly. */
    static final List<String> KEPT = new ArrayList<>();

    private InternedStrings() {}

    public static void main(String[] args) throws IOException, URISyntaxException {
        var classes = SpatialGrid.class.getProtectionDomain().getCodeSource().getLocation();
        try (var files = Files.walk(Path.of(classes.toURI()))) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                for (PoolEntry entry : ClassFile.of().parse(file).constantPool()) {
                    if (entry instanceof StringEntry string)
                        KEPT.add(string.stringValue().intern());
                }
            }
        }
        EveryOperation.main(args);
    }
}
