package taquin;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The library that the jar carries. */
final class NativeLibrary {
    /** The system property that names a folder to unpack into, in place of java.io.tmpdir. */
    private static final String FOLDER_PROPERTY = "taquin.tmpdir";

    private NativeLibrary() {}

    /** Its path within the jar, for this kind of machine. */
    static String resource() {
        String system = System.getProperty("os.name").split(" ")[0].toLowerCase(Locale.ROOT);
        String folder = system + "-" + System.getProperty("os.arch");
        return "taquin/native/" + folder + "/" + System.mapLibraryName("taquin_java");
    }

    /**
     * Loads it from a copy in a new folder that only this user can write to. The JVM lets only one class
     * loader load a file, so each needs its own copy.
     */
    static void load() {
        InputStream packed = NativeLibrary.class.getResourceAsStream("/" + resource());
        if (packed == null) {
            throw new UnsatisfiedLinkError("this jar has no " + resource() + ": build it on this kind of machine");
        }
        String parent = System.getProperty(FOLDER_PROPERTY, System.getProperty("java.io.tmpdir"));
        try (packed) {
            Path folder = Files.createTempDirectory(Path.of(parent), "taquin").toAbsolutePath();
            Path copy = folder.resolve(System.mapLibraryName("taquin_java"));
            try {
                Files.copy(packed, copy);
                System.load(copy.toString());
            } finally {
                // Windows keeps a loaded library, and there the copy stays.
                copy.toFile().delete();
                folder.toFile().delete();
            }
        } catch (IOException | UnsatisfiedLinkError cause) {
            Error error = new UnsatisfiedLinkError("cannot load taquin's native library from " + parent
                    + ". If that folder is missing, read-only or forbids execution (noexec), name another with -D"
                    + FOLDER_PROPERTY + "=FOLDER. The cause: " + cause);
            error.initCause(cause);
            throw error;
        }
    }
}
