//! Whether a board can be solved, and the count that shows it.
//!
//! Read the tiles in order and leave the gap out. A sideways slide changes nothing in that
//! reading. A vertical one takes a tile past `width − 1` others, so on an odd width it keeps the
//! parity of the pairs out of order, and on an even width it flips that parity together with the
//! parity of the gap's row. Johnson and Story (1879) showed that this is the only obstacle, given
//! two rows and two columns.

use super::{Board, Goal, GoalError};

/// Whether a board can reach a goal, with the count that decides it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Check {
    /// Whether some slides lead to the goal.
    pub solvable: bool,
    /// The pairs of tiles that are not in the goal's reading order, the gap left out.
    pub inversions: u64,
    /// The gap's row, counted from the bottom as 1.
    pub gap_row: usize,
    /// Any advice, and then the count, in sentences. The wording may change.
    pub reason: String,
    /// The sentences of `reason` that are about the count.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub count: String,
    /// For an impossible board, two tiles whose exchange makes it solvable.
    /// A single row or column has none.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub swap: Option<(u16, u16)>,
    /// For an impossible board, the named goals that it can reach instead.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub other_goals: Vec<Goal>,
}

impl Board {
    /// Decides whether this board can reach `goal`, without any search, in O(N log N).
    ///
    /// ```
    /// use taquin::{Board, Goal};
    ///
    /// let board: Board = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0".parse()?;
    /// let check = board.check(&Goal::Last)?;
    /// assert_eq!((check.solvable, check.inversions, check.swap), (false, 1, Some((14, 15))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, goal: &Goal) -> Result<Check, GoalError> {
        let (size, goal) = (self.size(), goal.board(self.size())?);
        let inversions = inversions(self, &goal);
        let solvable = parity_agrees(self, &goal, inversions);
        let swap = (!solvable && !size.is_line()).then(|| tiles_to_swap(self, &goal));
        let can_reach = |goal: &Goal| goal.board(size).is_ok_and(|goal| is_solvable(self, &goal));
        let (names, other_goals): (Vec<_>, Vec<_>) =
            Goal::NAMED.into_iter().filter(|(_, other)| !solvable && can_reach(other)).unzip();
        let count = explain(self, &goal, inversions, solvable);
        let reason = advice(swap, &names, &other_goals) + &count;
        let gap_row = gap_row(self);
        Ok(Check { solvable, inversions, gap_row, reason, count, swap, other_goals })
    }
}

/// What a person can do about an impossible board. Each sentence ends with a space.
fn advice(swap: Option<(u16, u16)>, names: &[&str], other_goals: &[Goal]) -> String {
    let mut advice = String::new();
    if let Some((a, b)) = swap {
        advice += &format!("Lift out tiles {a} and {b} and swap them to make it solvable. ");
    }
    let describe = |(name, goal): (&&str, &Goal)| {
        let looks = match goal {
            Goal::First => "with the gap before tile 1",
            Goal::Snail => "with the tiles in a clockwise spiral",
            _ => "with the gap after the last tile",
        };
        format!("{looks} (the goal named {name})")
    };
    let endings = Vec::from_iter(names.iter().zip(other_goals).map(describe));
    if !endings.is_empty() {
        let endings = endings.join(" or ");
        advice += &format!("If your puzzle is meant to end {endings}, it can be solved as it is. ");
    }
    advice
}

/// Whether `board` can reach `goal`, which has the same size.
pub(crate) fn is_solvable(board: &Board, goal: &Board) -> bool {
    parity_agrees(board, goal, inversions(board, goal))
}

/// Whether the quantity that slides preserve is the same for a board with these inversions as for
/// its goal. In a single line, slides preserve the whole order of the tiles.
fn parity_agrees(board: &Board, goal: &Board, inversions: u64) -> bool {
    match board.size() {
        size if size.is_line() => inversions == 0,
        size if size.columns() % 2 == 1 => inversions.is_multiple_of(2),
        _ => (inversions + gap_row(board) as u64) % 2 == gap_row(goal) as u64 % 2,
    }
}

/// The reasoning of [`parity_agrees`], as a count that a person can redo.
fn explain(board: &Board, goal: &Board, count: u64, solvable: bool) -> String {
    let pairs = match count {
        1 => "1 pair of tiles is out of order".to_owned(),
        _ => format!("{count} pairs of tiles are out of order"),
    };
    let parity = |n: u64| if n.is_multiple_of(2) { "even" } else { "odd" };
    let verdict = if solvable { "can be solved" } else { "is impossible" };
    let (gap_row, goal_gap_row) = (gap_row(board) as u64, gap_row(goal) as u64);
    match board.size() {
        size if size.is_line() => format!(
            "Tiles in a single line cannot pass each other, and {pairs}, so the board {verdict}."
        ),
        size if size.columns() % 2 == 1 => format!(
            "Read row by row, {pairs}: an {} number. On a board of odd width no slide changes \
             even to odd or back, and the finished puzzle has 0 such pairs, which is even, so the \
             board {verdict}.",
            parity(count),
        ),
        _ => format!(
            "Read row by row, {pairs}, and the gap is in row {gap_row} from the bottom: \
             {count} + {gap_row} = {}, {}. On a board of even width no slide changes that sum \
             from even to odd or back, and in the finished puzzle it is \
             0 + {goal_gap_row} = {goal_gap_row}, {}, so the board {verdict}.",
            count + gap_row,
            parity(count + gap_row),
            parity(goal_gap_row),
        ),
    }
}

/// The gap's row, counted from the bottom as 1.
fn gap_row(board: &Board) -> usize {
    board.size().rows() - board.gap().0
}

/// Counts the pairs of tiles that are not in the goal's order. It goes from the last cell to the
/// first, with a Fenwick tree of the homes seen so far, and for each tile adds those that come
/// before its own.
fn inversions(board: &Board, goal: &Board) -> u64 {
    let homes = goal.places();
    let mut tree = vec![0_u32; homes.len()];
    let mut total = 0;
    for &tile in board.cells().iter().rev().filter(|&&tile| tile != 0) {
        let home = homes[usize::from(tile)];
        let mut end = home;
        while end != 0 {
            total += u64::from(tree[end - 1]);
            end &= end - 1;
        }
        let mut node = home;
        while let Some(count) = tree.get_mut(node) {
            *count += 1;
            node |= node + 1;
        }
    }
    total
}

/// Two tiles whose exchange flips the parity. Any two would, so this prefers a pair that are on
/// each other's homes, and then a pair of which one goes home.
fn tiles_to_swap(board: &Board, goal: &Board) -> (u16, u16) {
    let (cells, homes) = (board.cells(), goal.places());
    let occupant = |tile: u16| cells[homes[usize::from(tile)]];
    let tiles = || cells.iter().copied().filter(|&tile| tile != 0);
    let displaced = || tiles().filter(|&tile| ![tile, 0].contains(&occupant(tile)));
    let tile = displaced().find(|&tile| occupant(occupant(tile)) == tile).or(displaced().next());
    let (a, b) = tile.map_or((1, 2), |tile| (tile, occupant(tile)));
    (a.min(b), a.max(b))
}
