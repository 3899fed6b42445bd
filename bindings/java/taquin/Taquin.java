package taquin;

/**
 * Sliding-tile puzzles on any rectangle. A board is its rows, with the tiles 1 to N-1 and 0 for the
 * gap, and unless {@link Options} say otherwise is solved when they are in order with the gap last.
 *
 * <p>Any number of threads may call these methods at once, and they share their tables. Interrupting
 * a thread ends its search with a {@link java.util.concurrent.CancellationException}, and leaves it
 * interrupted.
 */
public final class Taquin {
    private static final Options DEFAULTS = new Options();
    private static final int ANY_DISTANCE = -1;

    static {
        NativeLibrary.load();
    }

    private Taquin() {}

    /**
     * Counts the fewest slides. The number is always exact, which above 16 cells can take hours, or
     * for ever.
     *
     * @param tray the board, which is not changed
     * @return the fewest slides, or -1 if no slides solve it
     * @throws IllegalArgumentException if the board is null, ragged or not valid
     * @throws IllegalStateException if memory is short, or any solution is over 50 million slides
     */
    public static native int slidingPuzzle(int[][] tray);

    /**
     * Finds the moves: proven shortest up to 16 cells, and above that the best found in about two
     * seconds.
     *
     * @param board the board, which is not changed
     * @return a solution, or that there is none
     * @throws IllegalArgumentException if the board is null, ragged or not valid
     * @throws IllegalStateException if memory is short, or any solution is over 50 million slides
     */
    public static Answer solve(int[][] board) {
        return solve(board, DEFAULTS);
    }

    /**
     * Finds the moves that the options ask for. Where the time limit comes before the proof, the answer
     * has the best so far, and is not {@link Answer#shortest}.
     *
     * @param board the board, which is not changed
     * @param options the goal, mode, metric and time limit
     * @return a solution, or that there is none
     * @throws IllegalArgumentException if the board or goal is not valid, their sizes differ, or the
     *     metric has no proof at this size and the mode asks for one
     * @throws IllegalStateException if memory is short, any solution is over 50 million slides, or the
     *     time limit comes before any solution
     */
    public static Answer solve(int[][] board, Options options) {
        return nativeSolve(board, options, Answer.class);
    }

    /**
     * Decides whether a board can be solved, with no search.
     *
     * @param board the board, which is not changed
     * @return the verdict and its reason
     * @throws IllegalArgumentException if the board is null, ragged or not valid
     */
    public static Check check(int[][] board) {
        return check(board, DEFAULTS);
    }

    /**
     * Decides whether a board can reach a goal, with no search.
     *
     * @param board the board, which is not changed
     * @param options the goal
     * @return the verdict and its reason
     * @throws IllegalArgumentException if the board or goal is not valid, or their sizes differ
     */
    public static Check check(int[][] board, Options options) {
        return nativeCheck(board, options, Check.class);
    }

    /**
     * Draws a board that can reach the goal. All of them but the goal itself are equally likely.
     *
     * @param rows the height
     * @param columns the width
     * @param seed read as unsigned, it gives the first board of the command's {@code --seed}
     * @param options the goal
     * @return the board
     * @throws IllegalArgumentException if the size or goal is not valid, or there is only one cell
     */
    public static int[][] scramble(int rows, int columns, long seed, Options options) {
        return nativeScramble(rows, columns, seed, ANY_DISTANCE, options);
    }

    /**
     * Draws a board whose shortest solution has a given length.
     *
     * @param rows the height
     * @param columns the width
     * @param seed read as unsigned, it gives the first board of the command's {@code --seed}
     * @param distance that length, 1 or more
     * @param options the goal, metric and time limit
     * @return the board
     * @throws IllegalArgumentException if the size or goal is not valid, or no such board can be found
     * @throws IllegalStateException if memory is short, or the time limit comes first
     */
    public static int[][] scramble(int rows, int columns, long seed, int distance, Options options) {
        if (distance < 1) {
            throw new IllegalArgumentException("the distance is 1 or more, not " + distance);
        }
        return nativeScramble(rows, columns, seed, distance, options);
    }

    private static native Answer nativeSolve(int[][] board, Options options, Class<Answer> result);

    private static native Check nativeCheck(int[][] board, Options options, Class<Check> result);

    private static native int[][] nativeScramble(int rows, int columns, long seed, int distance, Options options);

    /** For the native library. */
    private static boolean isInterrupted() {
        return Thread.currentThread().isInterrupted();
    }
}
