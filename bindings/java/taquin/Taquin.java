package taquin;

/**
 * Sliding-tile puzzles on any rectangle. A board is its rows, with the tiles 1 to N-1 and 0 for the
 * gap, and is solved when they are in order with the gap last.
 *
 * <p>Any number of threads may call these methods at once, and they share their tables. Interrupting
 * a thread ends its search with a {@link java.util.concurrent.CancellationException}, and leaves it
 * interrupted.
 */
public final class Taquin {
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
    public static native Answer solve(int[][] board);

    /** For the native library. */
    private static boolean isInterrupted() {
        return Thread.currentThread().isInterrupted();
    }
}
