package taquin;

import java.util.Arrays;

/** Whether a board can reach its goal, and why. It never changes. */
public final class Check {
    private final boolean solvable;
    private final String reason;
    private final int[] swap;

    /** For the native library. */
    private Check(boolean solvable, String reason, int[] swap) {
        this.solvable = solvable;
        this.reason = reason;
        this.swap = swap;
    }

    /** {@return whether some slides lead to the goal} */
    public boolean solvable() {
        return solvable;
    }

    /** {@return any advice, and the count that decides it, in sentences whose wording may change} */
    public String reason() {
        return reason;
    }

    /** {@return two tiles whose exchange makes it solvable, or null if it already is, or is a single line} */
    public int[] swap() {
        return swap.length == 0 ? null : swap.clone();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Check
                && solvable == ((Check) other).solvable
                && reason.equals(((Check) other).reason)
                && Arrays.equals(swap, ((Check) other).swap);
    }

    @Override
    public int hashCode() {
        return reason.hashCode();
    }

    @Override
    public String toString() {
        return "Check[solvable=" + solvable + ", swap=" + Arrays.toString(swap()) + "]";
    }
}
