import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Builds target/java/taquin.jar. From the repository's root: java bindings/java/Build.java [dev]
 *
 * <p>With "dev", the native library is Cargo's quicker and slower build.
 */
final class Build {
    private static final Path SOURCES = Path.of("bindings", "java", "taquin");

    private Build() {}

    public static void main(String[] arguments) throws Exception {
        boolean isDev = List.of(arguments).equals(List.of("dev"));
        require(Files.isDirectory(SOURCES) && (isDev || arguments.length == 0),
                "From the repository's root, run: java bindings/java/Build.java [dev]");
        Path target = Path.of(System.getenv().getOrDefault("CARGO_TARGET_DIR", "target"));
        ProcessBuilder cargo = new ProcessBuilder("cargo", "build", "--locked", "--package=taquin-java",
                "--profile=" + (isDev ? "dev" : "release"), "--target-dir=" + target,
                "--config=profile.dev.package.taquin.opt-level=1");
        require(cargo.inheritIO().start().waitFor() == 0, "Cargo failed.");

        Path classes = target.resolve("java").resolve("classes");
        clear(classes);
        List<String> javac = new ArrayList<>(
                List.of("-Xlint:all", "-Xdoclint:all/protected", "-Werror", "--release", "11", "-d", classes.toString()));
        try (Stream<Path> sources = Files.list(SOURCES)) {
            sources.forEach(source -> javac.add(source.toString()));
        }
        run("javac", javac);

        Path packed = classes.resolve(resource(classes));
        Files.createDirectories(packed.getParent());
        Files.copy(target.resolve(isDev ? "debug" : "release").resolve(packed.getFileName()), packed);
        Path manifest = Files.writeString(classes.resolveSibling("manifest"), "Automatic-Module-Name: taquin\n");
        String jar = classes.resolveSibling("taquin.jar").toString();
        run("jar", List.of("-c", "-f", jar, "-m", manifest.toString(), "-C", classes.toString(), ".",
                "LICENSE-MIT", "LICENSE-APACHE"));
        System.out.println(jar);
    }

    /** Where the classes will look for the library. */
    private static String resource(Path classes) throws IOException, ReflectiveOperationException {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            Method resource = loader.loadClass("taquin.NativeLibrary").getDeclaredMethod("resource");
            resource.setAccessible(true);
            return (String) resource.invoke(null);
        }
    }

    private static void clear(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(Files.createDirectories(folder))) {
            paths.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
        }
    }

    private static void run(String tool, List<String> arguments) {
        ToolProvider provider = ToolProvider.findFirst(tool).orElseThrow();
        require(provider.run(System.out, System.err, arguments.toArray(String[]::new)) == 0, tool + " failed.");
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            System.err.println(complaint);
            System.exit(1);
        }
    }
}
