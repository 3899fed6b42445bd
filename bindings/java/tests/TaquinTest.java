import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import taquin.Answer;
import taquin.Check;
import taquin.Options;
import taquin.Options.Goal;
import taquin.Options.Metric;
import taquin.Options.Mode;
import taquin.Taquin;

/** Tests the jar as a user has it. The first failure ends it with an exception. */
final class TaquinTest {
    private static final int[][] TYPICAL = {{15, 14, 1, 6}, {9, 11, 4, 12}, {0, 10, 7, 3}, {13, 8, 5, 2}};
    private static final int[][] FIVE = {
        {17, 1, 20, 9, 16}, {2, 22, 19, 14, 5}, {15, 21, 0, 3, 24}, {23, 18, 13, 12, 7}, {10, 8, 6, 4, 11}
    };

    private static final int[][] TRAY = {{0, 1, 2}, {4, 5, 3}};
    private static final Options DEFAULTS = new Options();

    private TaquinTest() {}

    public static void main(String[] arguments) throws Exception {
        manyThreadsWithSmallStacksAgree();
        everySmallTrayAgreesWithBreadthFirstSearch();
        aLargeBoardIsSolvedButNotProven();
        badBoardsAreRefused();
        anInterruptEndsAProof();
        eachGoalIsReached();
        modesAndMetricsAreHeeded();
        aTimeLimitLeavesTheBestSoFar();
        aCheckNamesTheTilesToSwap();
        scramblesAreThoseOfTheCommand();
        badOptionsAreRefused();
        eachClassLoaderGetsItsOwnClasses();
        anUnusableFolderSaysWhatToDo();
        System.out.println("The Java tests pass.");
    }

    private static void manyThreadsWithSmallStacksAgree() throws Exception {
        List<FutureTask<String>> tasks = new ArrayList<>();
        for (int count = 0; count < 16; count++) {
            tasks.add(new FutureTask<>(() -> Taquin.solve(new int[][] {{8, 6, 7}, {2, 5, 4}, {3, 0, 1}}).length()
                    + " " + Taquin.slidingPuzzle(TYPICAL)));
            new Thread(null, tasks.get(count), "solver", 160 << 10).start();
        }
        for (FutureTask<String> task : tasks) {
            same("31 52", task.get());
        }
    }

    private static void everySmallTrayAgreesWithBreadthFirstSearch() {
        Map<String, Integer> distances = new HashMap<>(Map.of("123450", 0));
        for (ArrayDeque<String> queue = new ArrayDeque<>(distances.keySet()); !queue.isEmpty(); ) {
            String cells = queue.remove();
            int gap = cells.indexOf('0');
            for (int cell = 0; cell < 6; cell++) {
                String next = swapped(cells, '0', cells.charAt(cell));
                int apart = Math.abs(cell / 3 - gap / 3) + Math.abs(cell % 3 - gap % 3);
                if (apart == 1 && distances.putIfAbsent(next, distances.get(cells) + 1) == null) {
                    queue.add(next);
                }
            }
        }
        same(360, distances.size());
        distances.forEach((cells, distance) -> {
            same(distance, Taquin.slidingPuzzle(tray(cells)));
            Answer answer = Taquin.solve(tray(cells));
            same(List.of(distance, distance, true), List.of(answer.length(), answer.lowerBound(), answer.shortest()));
            replay(tray(cells), answer);
            same(answer, Taquin.solve(tray(cells)));
            int[][] impossible = tray(swapped(cells, '1', '2'));
            same(-1, Taquin.slidingPuzzle(impossible));
            same("Answer[length=-1, moves=null, shortest=false]", Taquin.solve(impossible).toString());
        });
    }

    private static void aLargeBoardIsSolvedButNotProven() {
        Answer answer = Taquin.solve(FIVE);
        same(false, answer.shortest());
        replay(FIVE, answer);
    }

    private static void badBoardsAreRefused() {
        refused(null, "the board is null");
        refused(new int[][] {{1, 2}, null}, "row 2 is null");
        refused(new int[0][], "at least one row");
        refused(new int[2][0], "at least one row");
        refused(new int[][] {{1, 2}, {0}}, "row 2 has 1 cell");
        refused(new int[][] {{1, 1}, {2, 0}}, "tile 1 appears twice");
        refused(new int[][] {{1, 2}, {Integer.MIN_VALUE, 0}}, "no tile -2147483648");
        refused(new int[300][300], "at most 65,536 cells");
    }

    private static void anInterruptEndsAProof() {
        Thread.currentThread().interrupt();
        try {
            throw new AssertionError(Taquin.slidingPuzzle(FIVE));
        } catch (CancellationException expected) {
            same(true, Thread.interrupted());
        }
        same(52, Taquin.slidingPuzzle(TYPICAL));
    }

    private static void eachGoalIsReached() {
        Map<Goal, int[][]> solved = Map.of(
                Goal.LAST, new int[][] {{1, 2, 3}, {4, 5, 6}, {7, 8, 0}},
                Goal.FIRST, new int[][] {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}},
                Goal.SNAIL, new int[][] {{1, 2, 3}, {8, 0, 4}, {7, 6, 5}},
                Goal.SNAKE, new int[][] {{1, 2, 3}, {6, 5, 4}, {7, 8, 0}});
        for (Goal goal : Goal.values()) {
            same(0, Taquin.solve(solved.get(goal), DEFAULTS.goal(goal)).length());
        }
        int[][] goal = {{1, 2, 0}, {4, 5, 3}};
        Options options = DEFAULTS.goal(goal);
        goal[0][0] = 9;
        same("LL", Taquin.solve(TRAY, options).moves());
        same("LLU", Taquin.solve(TRAY, DEFAULTS).moves());
    }

    private static void modesAndMetricsAreHeeded() {
        Answer pushes = Taquin.solve(TRAY, DEFAULTS.metric(Metric.MULTI));
        same(List.of(2, 2, true, "LLU"), List.of(pushes.length(), pushes.lowerBound(), pushes.shortest(), pushes.moves()));
        Answer human = Taquin.solve(TYPICAL, DEFAULTS.mode(Mode.HUMAN));
        same(List.of(false, true), List.of(human.shortest(), human.length() > 52));
        replay(TYPICAL, human);
    }

    private static void aTimeLimitLeavesTheBestSoFar() {
        Answer answer = Taquin.solve(FIVE, DEFAULTS.mode(Mode.SHORTEST).timeLimit(Duration.ofMillis(100)));
        same(false, answer.shortest());
        replay(FIVE, answer);
        same(52, Taquin.solve(TYPICAL, DEFAULTS.timeLimit(Duration.ofSeconds(Long.MAX_VALUE))).length());
    }

    private static void aCheckNamesTheTilesToSwap() {
        int[][] board = {{1, 2, 3}, {5, 4, 0}};
        Check check = Taquin.check(board);
        same("Check[solvable=false, swap=[4, 5]]", check.toString());
        same(true, check.reason().contains("1 pair of tiles is out of order"));
        same(check, Taquin.check(board, DEFAULTS));
        same("Check[solvable=true, swap=null]", Taquin.check(board, DEFAULTS.goal(board)).toString());
        same("Check[solvable=false, swap=null]", Taquin.check(new int[][] {{2, 1, 0}}).toString());
    }

    private static void scramblesAreThoseOfTheCommand() {
        same("[[5, 3, 2], [6, 8, 0], [4, 7, 1]]", Arrays.deepToString(Taquin.scramble(3, 3, 7, DEFAULTS)));
        same("[[2, 0, 4], [5, 3, 1]]", Arrays.deepToString(Taquin.scramble(2, 3, -1, DEFAULTS)));
        int[][] snail = Taquin.scramble(3, 3, 7, 20, DEFAULTS.goal(Goal.SNAIL));
        same("[[5, 8, 2], [6, 3, 4], [7, 1, 0]]", Arrays.deepToString(snail));
        Options pushes = DEFAULTS.metric(Metric.MULTI);
        same(9, Taquin.solve(Taquin.scramble(3, 3, 1, 9, pushes), pushes).length());
        same(true, Taquin.check(Taquin.scramble(256, 256, 1, DEFAULTS)).solvable());
        fails(IllegalStateException.class, "time limit", () -> Taquin.scramble(4, 4, 1, 70, DEFAULTS.timeLimit(Duration.ZERO)));
    }

    private static void badOptionsAreRefused() {
        refused("the goal is null", () -> DEFAULTS.goal((int[][]) null));
        refused("the mode is null", () -> DEFAULTS.mode(null));
        refused("the time limit is negative", () -> DEFAULTS.timeLimit(Duration.ofNanos(-1)));
        refusedOptions(null, "the options are null");
        refusedOptions(DEFAULTS.goal(new int[][] {{1, 2, 3}, null}), "goal: row 2 is null");
        refusedOptions(DEFAULTS.goal(new int[][] {{1, 1, 3}, {4, 5, 0}}), "goal: tile 1 appears twice");
        refusedOptions(DEFAULTS.goal(TYPICAL), "the goal is 4x4, but the board is 2x3");
        refused("proofs cover", () -> Taquin.solve(FIVE, DEFAULTS.metric(Metric.MULTI).mode(Mode.SHORTEST)));
        refused("at least one row", () -> Taquin.scramble(-3, 3, 1, DEFAULTS));
        refused("at most 65,536 cells", () -> Taquin.scramble(Integer.MAX_VALUE, 3, 1, DEFAULTS));
        refused("1 or more, not -1", () -> Taquin.scramble(3, 3, 1, -1, DEFAULTS));
        refused("more than 31", () -> Taquin.scramble(3, 3, 1, 32, DEFAULTS));
    }

    /** The thread's context loader has the jar too, as a server's may. */
    private static void eachClassLoaderGetsItsOwnClasses() throws Exception {
        try (URLClassLoader first = newLoader(); URLClassLoader second = newLoader()) {
            for (ClassLoader loader : List.of(first, second)) {
                for (String method : List.of("solve", "check")) {
                    Object result = loader.loadClass("taquin.Taquin").getMethod(method, int[][].class).invoke(null, (Object) TRAY);
                    same(loader, result.getClass().getClassLoader());
                    same(true, result.getClass().getMethod("solvable").invoke(result));
                }
            }
        }
    }

    private static void anUnusableFolderSaysWhatToDo() throws Exception {
        Path folder = Path.of("unpacked");
        System.setProperty("taquin.tmpdir", folder.toString());
        try (URLClassLoader loader = newLoader()) {
            throw new AssertionError(Class.forName("taquin.Taquin", true, loader));
        } catch (UnsatisfiedLinkError error) {
            contains("from unpacked", error.getMessage());
            contains("-Dtaquin.tmpdir=", error.getMessage());
        }
        Files.createDirectory(folder);
        try (URLClassLoader loader = newLoader()) {
            same(loader, Class.forName("taquin.Taquin", true, loader).getClassLoader());
        }
        // This fails if a copy was left behind.
        Files.delete(folder);
        System.clearProperty("taquin.tmpdir");
    }

    /** A loader with its own copy of the jar's classes. */
    private static URLClassLoader newLoader() {
        URL jar = Taquin.class.getProtectionDomain().getCodeSource().getLocation();
        return new URLClassLoader(new URL[] {jar}, ClassLoader.getPlatformClassLoader());
    }

    private static void refused(int[][] board, String cause) {
        refused(cause, () -> Taquin.slidingPuzzle(board));
        refused(cause, () -> Taquin.solve(board));
        refused(cause, () -> Taquin.check(board));
    }

    private static void refusedOptions(Options options, String cause) {
        refused(cause, () -> Taquin.solve(TRAY, options));
        refused(cause, () -> Taquin.check(TRAY, options));
        refused(cause, () -> Taquin.scramble(2, 3, 1, options));
    }

    private static void refused(String cause, Runnable call) {
        fails(IllegalArgumentException.class, cause, call);
    }

    private static void fails(Class<?> kind, String cause, Runnable call) {
        try {
            call.run();
            throw new AssertionError("accepted, though " + cause);
        } catch (RuntimeException error) {
            same(kind, error.getClass());
            contains(cause, error.getMessage());
        }
    }

    private static void contains(String part, String text) {
        same(part, text.contains(part) ? part : text);
    }

    /** Checks that the letters and the tiles agree, and solve the board. */
    private static void replay(int[][] board, Answer answer) {
        List<Integer> cells = new ArrayList<>();
        Arrays.stream(board).flatMapToInt(Arrays::stream).forEach(cells::add);
        int width = board[0].length;
        for (int index = 0; index < answer.length(); index++) {
            int gap = cells.indexOf(0);
            int from = gap + new int[] {width, -width, 1, -1}["UDLR".indexOf(answer.moves().charAt(index))];
            same(answer.tiles()[index], cells.get(from));
            cells.set(gap, cells.set(from, 0));
        }
        for (int cell = 0; cell < cells.size(); cell++) {
            same((cell + 1) % cells.size(), cells.get(cell));
        }
    }

    private static String swapped(String cells, char one, char other) {
        return cells.replace(one, '_').replace(other, one).replace('_', other);
    }

    private static int[][] tray(String cells) {
        int[] tiles = cells.chars().map(digit -> digit - '0').toArray();
        return new int[][] {Arrays.copyOf(tiles, 3), Arrays.copyOfRange(tiles, 3, 6)};
    }

    private static void same(Object expected, Object found) {
        if (!Objects.equals(expected, found)) {
            throw new AssertionError("expected " + expected + ", found " + found);
        }
    }
}
