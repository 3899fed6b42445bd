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
#[non_exhaustive]
pub struct Check {
    /// Whether some slides lead to the goal.
    pub solvable: bool,
    /// The pairs of tiles that are not in the goal's reading order, the gap left out.
    pub inversions: u64,
    /// The gap's row, counted from the bottom as 1.
    pub gap_row: usize,
    /// For an impossible board, two tiles whose exchange makes it solvable.
    /// A single row or column has none.
    pub swap: Option<(u16, u16)>,
    /// For an impossible board, the named goals that it can reach instead.
    pub other_goals: Vec<Goal>,
    /// The count and the advice, in sentences. The wording may change.
    pub reason: String,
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
        let goal = goal.board(self.size())?;
        let count = Count::new(self, &goal);
        let mut check = Check {
            solvable: count.solvable(),
            inversions: count.inversions,
            gap_row: gap_row(self),
            swap: None,
            other_goals: Vec::new(),
            reason: count.explain(),
        };
        if check.solvable {
            return Ok(check);
        }
        if !self.size().is_line() {
            let (a, b) = tiles_to_swap(self, &goal);
            check.swap = Some((a, b));
            check.reason +=
                &format!(" Lift out tiles {a} and {b} and swap them to make it solvable.");
        }
        let mut names = Vec::new();
        for (name, other) in Goal::NAMED {
            if is_solvable(self, &other.board(self.size())?) {
                names.push(format!("\"{name}\""));
                check.other_goals.push(other);
            }
        }
        if !names.is_empty() {
            check.reason +=
                &format!(" As it stands, it can reach the goal {}.", names.join(" or "));
        }
        Ok(check)
    }
}

/// Whether `board` can reach `goal`, which has the same size.
pub(crate) fn is_solvable(board: &Board, goal: &Board) -> bool {
    Count::new(board, goal).solvable()
}

struct Count {
    inversions: u64,
    rule: Rule,
}

enum Rule {
    Line,
    OddWidth,
    EvenWidth { gap_row: u64, goal_gap_row: u64 },
}

impl Count {
    fn new(board: &Board, goal: &Board) -> Self {
        let rule = if board.size().is_line() {
            Rule::Line
        } else if board.size().columns() % 2 == 1 {
            Rule::OddWidth
        } else {
            Rule::EvenWidth { gap_row: gap_row(board) as u64, goal_gap_row: gap_row(goal) as u64 }
        };
        Self { inversions: inversions(board, goal), rule }
    }

    fn solvable(&self) -> bool {
        match self.rule {
            Rule::Line => self.inversions == 0,
            Rule::OddWidth => self.inversions.is_multiple_of(2),
            Rule::EvenWidth { gap_row, goal_gap_row } => {
                (self.inversions + gap_row) % 2 == goal_gap_row % 2
            }
        }
    }

    fn explain(&self) -> String {
        let count = self.inversions;
        let pairs = match count {
            1 => "1 pair of tiles is out of order".to_owned(),
            _ => format!("{count} pairs of tiles are out of order"),
        };
        let parity = |n: u64| if n.is_multiple_of(2) { "even" } else { "odd" };
        let verdict = if self.solvable() { "can be solved" } else { "is impossible" };
        match self.rule {
            Rule::Line => format!(
                "Tiles in a single line cannot pass each other, and {pairs}, so the board {verdict}."
            ),
            Rule::OddWidth => format!(
                "Read row by row, {pairs}: an {} number. On a board of odd width no slide changes \
                 even to odd or back, and the goal has 0, which is even, so the board {verdict}.",
                parity(count),
            ),
            Rule::EvenWidth { gap_row, goal_gap_row } => format!(
                "Read row by row, {pairs}, and the gap is in row {gap_row} from the bottom: \
                 {count} + {gap_row} = {}, {}. On a board of even width no slide changes that sum \
                 from even to odd or back, and the goal has 0 + {goal_gap_row} = {goal_gap_row}, \
                 {}, so the board {verdict}.",
                count + gap_row,
                parity(count + gap_row),
                parity(goal_gap_row),
            ),
        }
    }
}

fn gap_row(board: &Board) -> usize {
    board.size().rows() - board.gap().0
}

/// Reads backwards and counts, in a Fenwick tree, the later tiles that have earlier homes.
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

/// Any two tiles would do. These are the pair whose exchange sends the most tiles home.
fn tiles_to_swap(board: &Board, goal: &Board) -> (u16, u16) {
    let (cells, homes) = (board.cells(), goal.places());
    let occupant = |tile: u16| cells[homes[usize::from(tile)]];
    let tiles = || cells.iter().copied().filter(|&tile| tile != 0);
    let displaced = || tiles().filter(|&tile| ![tile, 0].contains(&occupant(tile)));
    let tile = displaced().find(|&tile| occupant(occupant(tile)) == tile).or(displaced().next());
    let (a, b) = tile.map_or((1, 2), |tile| (tile, occupant(tile)));
    (a.min(b), a.max(b))
}
