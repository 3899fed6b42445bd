package taquin;

import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/**
 * What to solve for, and when to give up. It never changes: each method returns a changed copy, and
 * throws {@link IllegalArgumentException} for null.
 */
public final class Options {
    /** The arrangements that have a name. */
    public enum Goal {
        /** 1, 2, ... in reading order, then the gap. */
        LAST,
        /** The gap, then 1, 2, ... in reading order. */
        FIRST,
        /** A clockwise spiral from the top left, with the gap at its end. */
        SNAIL,
        /** Rows that run right and left in turn, from the top left, with the gap at the end. */
        SNAKE
    }

    /** What kind of solution to find. */
    public enum Mode {
        /** Proven shortest up to 16 cells, and above that the best found in two seconds or the time limit. */
        AUTO,
        /** Proven shortest at any size, however long that takes. */
        SHORTEST,
        /** The row-by-row method that people use. It is quick at any size, and heeds no time limit. */
        HUMAN
    }

    /** What a length counts. */
    public enum Metric {
        /** Slides. */
        SINGLE,
        /** Pushes: a run of slides in one direction counts once. Proofs cover up to 12 cells and 4x4. */
        MULTI
    }

    private static final long NO_TIME_LIMIT = -1;

    // The native library reads these fields. Exactly one of the two for the goal is null.
    private final String goalName;
    private final int[][] goalBoard;
    private final String mode;
    private final String metric;
    private final long nanoseconds;

    /** The defaults: {@link Goal#LAST}, {@link Mode#AUTO}, {@link Metric#SINGLE} and no time limit. */
    public Options() {
        this(name(Goal.LAST), null, name(Mode.AUTO), name(Metric.SINGLE), NO_TIME_LIMIT);
    }

    private Options(String goalName, int[][] goalBoard, String mode, String metric, long nanoseconds) {
        this.goalName = goalName;
        this.goalBoard = goalBoard;
        this.mode = mode;
        this.metric = metric;
        this.nanoseconds = nanoseconds;
    }

    /**
     * {@return these options with a named goal}
     *
     * @param goal the arrangement to reach, at any size
     */
    public Options goal(Goal goal) {
        return new Options(name(given(goal, "goal")), null, mode, metric, nanoseconds);
    }

    /**
     * {@return these options with any board as the goal}
     *
     * @param goal the board to reach, which is copied now and checked when it is used
     */
    public Options goal(int[][] goal) {
        int[][] copy = given(goal, "goal").clone();
        Arrays.setAll(copy, row -> copy[row] == null ? null : copy[row].clone());
        return new Options(null, copy, mode, metric, nanoseconds);
    }

    /**
     * {@return these options with another mode}
     *
     * @param mode what kind of solution to find
     */
    public Options mode(Mode mode) {
        return new Options(goalName, goalBoard, name(given(mode, "mode")), metric, nanoseconds);
    }

    /**
     * {@return these options with another metric}
     *
     * @param metric what lengths and distances count
     */
    public Options metric(Metric metric) {
        return new Options(goalName, goalBoard, mode, name(given(metric, "metric")), nanoseconds);
    }

    /**
     * {@return these options with a time limit}
     *
     * @param limit the time for each call, with that for building or loading tables; zero or more
     */
    public Options timeLimit(Duration limit) {
        if (given(limit, "time limit").isNegative()) {
            throw new IllegalArgumentException("the time limit is negative");
        }
        return new Options(goalName, goalBoard, mode, metric, TimeUnit.NANOSECONDS.convert(limit));
    }

    /** The name that the library knows a choice by. */
    private static String name(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }

    private static <T> T given(T value, String what) {
        if (value == null) {
            throw new IllegalArgumentException("the " + what + " is null");
        }
        return value;
    }
}
