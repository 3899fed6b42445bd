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
import taquin.Taquin;

/** Tests the jar as a user has it. The first failure ends it with an exception. */
final class TaquinTest {
    private static final int[][] TYPICAL = {{15, 14, 1, 6}, {9, 11, 4, 12}, {0, 10, 7, 3}, {13, 8, 5, 2}};
    private static final int[][] FIVE = {
        {17, 1, 20, 9, 16}, {2, 22, 19, 14, 5}, {15, 21, 0, 3, 24}, {23, 18, 13, 12, 7}, {10, 8, 6, 4, 11}
    };

    private TaquinTest() {}

    public static void main(String[] arguments) throws Exception {
        manyThreadsWithSmallStacksAgree();
        everySmallTrayAgreesWithBreadthFirstSearch();
        aLargeBoardIsSolvedButNotProven();
        badBoardsAreRefused();
        anInterruptEndsAProof();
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

    private static void refused(int[][] board, String cause) {
        for (Runnable call : List.<Runnable>of(() -> Taquin.slidingPuzzle(board), () -> Taquin.solve(board))) {
            try {
                call.run();
                throw new AssertionError("accepted, though " + cause);
            } catch (IllegalArgumentException error) {
                same(cause, error.getMessage().contains(cause) ? cause : error.getMessage());
            }
        }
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
