//! The calls by which a [`Solver`] offers the work of the folders that use it.

use crate::answer::{Answer, SolveError};
use crate::board::{Board, Move, Size};
use crate::coach::{Hint, Review};
use crate::generate::{CensusError, PuzzleScrambler, ScrambleError, Scrambler, boards_at, census};
use crate::puzzle::Puzzle;
use crate::solver::{Options, Solver};
use crate::study::{Analysis, Grade, Heuristic, Search, SearchResult, StudyError, Submission};
use crate::{moves, variant};

impl Solver {
    /// Where [`crate::Mode::Auto`] proves, or with [`crate::Mode::Shortest`], a move on a shortest
    /// way. Otherwise, or with [`crate::Mode::Human`], the next slide of the human method, which
    /// never moves a finished row.
    ///
    /// Unless a limit is met, following hints always ends. Except for shortest ways above 16 cells,
    /// a hint depends on the board alone.
    ///
    /// ```
    /// use taquin::{Move, Options, Solver};
    ///
    /// let hint = Solver::new().hint(&"0 1 2/4 5 3".parse()?, &Options::new())?;
    /// assert_eq!((hint.moves, hint.tile, hint.remaining), (vec![Move::Left], Some(1), Some(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, board: &Board, options: &Options) -> Result<Hint, SolveError> {
        Hint::new(self, board, options)
    }

    /// Replays legal moves. Where [`crate::Mode::Auto`] proves, it judges each one exactly;
    /// elsewhere it only compares their length with the best solution that it finds.
    ///
    /// ```
    /// use taquin::{Notation, Options, Solver};
    ///
    /// let board = "0 1 2/4 5 3".parse()?;
    /// let review = Solver::new().review(&board, &Notation::Tile.read(&board, "LUDLU")?, &Options::new())?;
    /// assert_eq!((review.solved, review.length, review.shortest_length), (true, 5, Some(3)));
    /// assert_eq!(review.wasted[0].index, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(
        &self,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<Review, SolveError> {
        Review::new(self, board, moves, options)
    }

    /// Random boards that can reach the goal in `options`. A seed gives the same boards on every
    /// machine and in every version.
    ///
    /// ```
    /// use taquin::{Options, Size, Solver};
    ///
    /// let solver = Solver::new();
    /// let mut scrambler = solver.scrambler(Size::new(3, 3)?, 7, &Options::new())?.distance(31);
    /// assert_eq!(taquin::solve(&scrambler.draw()?)?.length(), Some(31));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scrambler(
        &self,
        size: Size,
        seed: u64,
        options: &Options,
    ) -> Result<Scrambler<'_>, ScrambleError> {
        Ok(Scrambler::new(self, options.goal.board(size)?, seed, options))
    }

    /// Walks back from the goal over every board of up to 12 cells, or of a single line, and
    /// returns how many need 0, 1, 2, … moves of the metric.
    ///
    /// ```
    /// use taquin::{Options, Size, Solver};
    ///
    /// let counts = Solver::new().census(Size::new(2, 2)?, &Options::new())?;
    /// assert_eq!(counts, [1, 2, 2, 2, 2, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn census(&self, size: Size, options: &Options) -> Result<Vec<u64>, CensusError> {
        census(self, &options.goal.board(size)?, options)
    }

    /// Every board that needs exactly `distance` slides, for the sizes that have a census.
    pub fn boards_at(
        &self,
        size: Size,
        distance: usize,
        options: &Options,
    ) -> Result<impl ExactSizeIterator<Item = Board> + use<>, CensusError> {
        boards_at(self, options.goal.board(size)?, distance, options)
    }

    /// Runs a textbook search on this thread, towards the goal in `options` and within its limits
    /// and the solver's memory. [`Options::node_limit`] is kept exactly. See [`crate::study`].
    pub fn search(
        &self,
        board: &Board,
        search: &Search,
        options: &Options,
    ) -> Result<SearchResult, StudyError> {
        search.run(self, board, options)
    }

    /// A textbook heuristic's value. [`Heuristic::Pdb`] has none for an impossible board.
    pub fn estimate(
        &self,
        board: &Board,
        heuristic: Heuristic,
        options: &Options,
    ) -> Result<Option<usize>, StudyError> {
        heuristic.of(self, board, options)
    }

    /// The distance in slides, and every first slide of a shortest solution. It takes at most four
    /// proofs, at any size, however long those take.
    ///
    /// ```
    /// use taquin::{Move, Options, Solver};
    ///
    /// let analysis = Solver::new().analyze(&"0 3/2 1".parse()?, &Options::new())?;
    /// assert_eq!((analysis.distance, analysis.optimal), (Some(6), Some(vec![Move::Up, Move::Left])));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(&self, board: &Board, options: &Options) -> Result<Analysis, SolveError> {
        Analysis::new(self, board, options)
    }

    /// Holds another solver's answer against one of [`crate::Mode::Auto`]. It is quicker than
    /// [`Self::review`], which judges each move.
    pub fn grade(
        &self,
        puzzle: &Puzzle,
        submission: &Submission,
        options: &Options,
    ) -> Result<Grade, SolveError> {
        Grade::new(self, puzzle, submission, options)
    }

    /// [`Self::solve`] for a puzzle, towards its own goal. The answer names tiles by the numbers of
    /// [`Puzzle::board`].
    ///
    /// With walls, identical tiles or an open goal, [`crate::Mode::Auto`] takes up to two seconds or
    /// the time limit, on one thread, and always finds some solution. The human method,
    /// [`Options::all`] and checkpoints are then errors.
    ///
    /// ```
    /// use taquin::{Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new(&"red blue =/0 blue red".parse()?, &"blue red =/blue red 0".parse()?)?;
    /// let answer = Solver::new().solve_puzzle(&puzzle, &Options::new())?;
    /// assert!(answer.is_shortest());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_puzzle(&self, puzzle: &Puzzle, options: &Options) -> Result<Answer, SolveError> {
        variant::solve(self, puzzle, options)
    }

    /// [`Self::hint`] for a puzzle. Unless it is a plain board, the move is the first of a solution
    /// from [`Self::solve_puzzle`].
    pub fn hint_puzzle(&self, puzzle: &Puzzle, options: &Options) -> Result<Hint, SolveError> {
        Hint::of_puzzle(self, puzzle, options)
    }

    /// [`Self::review`] for a puzzle. Unless it is a plain board, it has no splits, and the moves are
    /// judged only if all their distances are proven within four seconds or the time limit.
    pub fn review_puzzle(
        &self,
        puzzle: &Puzzle,
        moves: &[Move],
        options: &Options,
    ) -> Result<Review, SolveError> {
        Review::of_puzzle(self, puzzle, moves, options)
    }

    /// Moves that lead from a puzzle's board to where these legal ones do, and are no longer in the
    /// metric. They are the fewest wherever [`crate::Mode::Auto`] proves, unless a limit comes first.
    ///
    /// ```
    /// use taquin::{Notation, Options, Puzzle, Solver, Target};
    ///
    /// let puzzle = Puzzle::solved("2x2".parse()?, &Target::default())?;
    /// let round_about = Notation::Tile.read_letters("DRUL DRUL DRU")?;
    /// let shorter = Solver::new().shorten(&puzzle, &round_about, &Options::new())?;
    /// assert_eq!(Notation::Tile.letters(&shorter), "R");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shorten(
        &self,
        puzzle: &Puzzle,
        moves: &[Move],
        options: &Options,
    ) -> Result<Vec<Move>, SolveError> {
        moves::shorten(self, puzzle, moves, options)
    }

    /// Random positions that a solvable puzzle, such as [`Puzzle::solved`], can reach. For a plain
    /// board they are those of [`Self::scrambler`].
    pub fn puzzle_scrambler(
        &self,
        puzzle: &Puzzle,
        seed: u64,
        options: &Options,
    ) -> PuzzleScrambler<'_> {
        PuzzleScrambler::new(self, puzzle, seed, options)
    }
}
