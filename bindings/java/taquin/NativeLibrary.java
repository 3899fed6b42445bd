package taquin;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The library that the jar carries. */
final class NativeLibrary {
    private NativeLibrary() {}

    /** Its path within the jar, for this kind of machine. */
    static String resource() {
        String system = System.getProperty("os.name").split(" ")[0].toLowerCase(Locale.ROOT);
        String folder = system + "-" + System.getProperty("os.arch");
        return "taquin/native/" + folder + "/" + System.mapLibraryName("taquin_java");
    }

    /** Loads it from a copy in a folder that only this user can write to. */
    static void load() {
        try (InputStream packed = NativeLibrary.class.getResourceAsStream("/" + resource())) {
            if (packed == null) {
                throw new UnsatisfiedLinkError("this jar has no " + resource() + ": build it on this kind of machine");
            }
            Path folder = Files.createTempDirectory("taquin").toAbsolutePath();
            Path copy = folder.resolve(System.mapLibraryName("taquin_java"));
            try {
                Files.copy(packed, copy);
                System.load(copy.toString());
            } finally {
                // Windows keeps a loaded library, and there the copy stays.
                copy.toFile().delete();
                folder.toFile().delete();
            }
        } catch (IOException error) {
            throw new UnsatisfiedLinkError("cannot unpack taquin into java.io.tmpdir: " + error);
        }
    }
}
