package taquin;

import java.util.Arrays;

/** A solution and what is proven of it, or that there is none. It never changes. */
public final class Answer {
    private final String moves;
    private final int[] tiles;
    private final int length;
    private final int lowerBound;

    /** For the native library. */
    private Answer(String moves, int[] tiles, int length, int lowerBound) {
        this.moves = moves;
        this.tiles = tiles;
        this.length = length;
        this.lowerBound = lowerBound;
    }

    /** {@return whether the board can be solved} */
    public boolean solvable() {
        return lowerBound >= 0;
    }

    /** {@return the number of slides, or in the multi-tile metric of pushes, or -1 for an impossible board} */
    public int length() {
        return length;
    }

    /** {@return U, D, L or R for the way each tile goes, or null for an impossible board} */
    public String moves() {
        return solvable() ? moves : null;
    }

    /** {@return the tile that each slide moves, or null for an impossible board} */
    public int[] tiles() {
        return solvable() ? tiles.clone() : null;
    }

    /** {@return whether it is proven that no solution is shorter} */
    public boolean shortest() {
        return solvable() && length == lowerBound;
    }

    /** {@return a length that is proven to be needed, or -1 for an impossible board} */
    public int lowerBound() {
        return lowerBound;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Answer
                && moves.equals(((Answer) other).moves)
                && Arrays.equals(tiles, ((Answer) other).tiles)
                && length == ((Answer) other).length
                && lowerBound == ((Answer) other).lowerBound;
    }

    @Override
    public int hashCode() {
        return moves.hashCode();
    }

    @Override
    public String toString() {
        return "Answer[length=" + length() + ", moves=" + moves() + ", shortest=" + shortest() + "]";
    }
}
