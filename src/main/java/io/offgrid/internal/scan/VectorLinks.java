package io.offgrid.internal.scan;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Resolves every use of the Vector API in a class's bytecode. The API is incubating and may change with any JDK, and
 * the JVM links a call only when it first runs, which for a rare branch could be hours into a game.
 */
final class VectorLinks {
    private static final String API = "jdk/incubator/vector/";
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    private VectorLinks() {}

    /**
     * Throws for the first method or field that this JDK lacks.
     *
     * @throws IOException if the class loader does not give out the bytecode, with a message for the user
     */
    static void resolve(Class<?> user) throws IOException, ReflectiveOperationException {
        for (MethodModel method : read(user).methods()) {
            CodeModel code = method.code().orElse(null);
            if (code == null) {
                continue;
            }
            for (CodeElement element : code) {
                if (element instanceof InvokeInstruction call && isInApi(call.owner())) {
                    resolveCall(call);
                } else if (element instanceof FieldInstruction read && isInApi(read.owner())) {
                    resolveConstant(read);
                }
            }
        }
    }

    private static ClassModel read(Class<?> type) throws IOException {
        String file = "/" + type.getName().replace('.', '/') + ".class";
        try (InputStream in = type.getResourceAsStream(file)) {
            if (in != null) {
                return ClassFile.of().parse(in.readAllBytes());
            }
        } catch (IOException | RuntimeException e) {
            throw new IOException("the class loader serves an unreadable .class resource for " + file + ": " + e, e);
        }
        throw new FileNotFoundException("the class loader serves no .class resource for " + file);
    }

    private static boolean isInApi(ClassEntry owner) {
        return owner.asInternalName().startsWith(API);
    }

    private static void resolveCall(InvokeInstruction call) throws ReflectiveOperationException {
        Class<?> owner = call.owner().asSymbol().resolveConstantDesc(LOOKUP);
        String name = call.name().stringValue();
        MethodType type = call.typeSymbol().resolveConstantDesc(LOOKUP);
        if (owner.isInterface() != call.isInterface()) {
            throw new IncompatibleClassChangeError(owner + " has changed between class and interface");
        } else if (call.opcode() == Opcode.INVOKESTATIC) {
            LOOKUP.findStatic(owner, name, type);
        } else {
            LOOKUP.findVirtual(owner, name, type);
        }
    }

    /** The API's only public fields are static. */
    private static void resolveConstant(FieldInstruction read) throws ReflectiveOperationException {
        LOOKUP.findStaticGetter(
                read.owner().asSymbol().resolveConstantDesc(LOOKUP),
                read.name().stringValue(),
                read.typeSymbol().resolveConstantDesc(LOOKUP));
    }
}
