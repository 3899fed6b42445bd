//! Positions for practising one step of the human method.
//!
//! A seed gives the same drill in every version, so the draws and the conditions here must not
//! change.

use crate::board::{Board, Goal, Move, Random, Size, names};
use crate::method::{Step, StepKind, Steps};

/// The rows and columns of a drill's board, which is that of the 15-puzzle.
const SIDE: usize = 4;

/// What a [`Drill`] practises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrillKind {
    /// A [`StepKind::Tile`] that must keep clear of a placed tile in its row.
    Tile,
    /// A [`StepKind::RowEnd`] in its usual form.
    RowEnd,
    /// A [`StepKind::RowEnd`] whose two tiles start in each other's cells.
    Trap,
    /// A [`StepKind::Column`] in its usual form.
    Column,
    /// A [`StepKind::Corner`].
    Corner,
    /// A [`StepKind::RowEnd`] whose first tile shuts the gap in at the end of the row.
    ShutIn,
    /// A [`StepKind::Column`] whose two tiles start in each other's cells.
    ColumnTrap,
    /// A [`StepKind::Column`] whose first tile shuts the gap in at the bottom of the column.
    ColumnShutIn,
}

names!(DrillKind: Tile "tile", RowEnd "row-end", Trap "trap", Column "column", Corner "corner",
    ShutIn "shut-in", ColumnTrap "column-trap", ColumnShutIn "column-shut-in");

/// A 4×4 board on which the human method's next step towards [`Goal::Last`] is a clear example of
/// its kind.
///
/// ```
/// use taquin::{Drill, DrillKind, StepKind};
///
/// assert_eq!(Drill::new(DrillKind::Trap, 7).step.kind, StepKind::RowEnd);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drill {
    /// The position to start from.
    pub board: Board,
    /// How the method does it.
    pub step: Step,
    /// The cells, in reading order from 0, that are finished before the step and must be after it.
    pub finished: Vec<usize>,
}

impl Drill {
    /// Follows the method on random boards until it comes to such a step. A seed gives the same
    /// drill on every machine.
    pub fn new(kind: DrillKind, seed: u64) -> Self {
        use DrillKind::{ColumnShutIn, ColumnTrap, ShutIn, Trap};
        let size = Size::new(SIDE, SIDE).expect("4x4 is a size");
        let goal = Goal::Last.board(size).expect("a named goal fits any size");
        let mut random = Random::new(seed);
        loop {
            let mut board = match kind {
                DrillKind::Corner => turned_corner(goal.clone(), seed),
                ShutIn => shut_in(Self::new(Trap, seed)),
                ColumnShutIn => shut_in(Self::new(ColumnTrap, seed)),
                _ => random.solvable_board(&goal),
            };
            for step in Steps::new(&board, &goal).without_shortcuts() {
                if is_example(kind, &board, &step) {
                    let is_finished = |&cell: &_| step.is_finished(cell / SIDE, cell % SIDE);
                    let finished = (0..size.cells()).filter(is_finished).collect();
                    // Hints leave a trap in the way that the lessons teach, and so must this.
                    let is_trap = matches!(kind, Trap | ShutIn | ColumnTrap | ColumnShutIn);
                    let as_hinted = Steps::new(&board, &goal).next().filter(|_| is_trap);
                    return Self { step: as_hinted.unwrap_or(step), board, finished };
                }
                board.play(&step.moves).expect("the method's slides are legal");
            }
        }
    }
}

/// Turns the last three tiles of the goal by 3 to 9 slides of the 12 that go full circle. Random
/// boards would give little variety, as the method always reaches the corner with the gap in one
/// place.
fn turned_corner(mut goal: Board, seed: u64) -> Board {
    let circle = [Move::Down, Move::Right, Move::Up, Move::Left].repeat(3);
    goal.play(&circle[..3 + (seed % 7) as usize]).expect("the gap stays in the corner");
    goal
}

/// The way out of a swapped pair leads through the other trap, one slide before its first
/// instruction is done.
fn shut_in(Drill { mut board, step, .. }: Drill) -> Board {
    board.play(&step.moves[..step.instructions[0].slides - 1]).expect("its slides are legal");
    board
}

/// Whether `step`, made on `board`, is worth practising as `kind`. Its length must be enough to
/// show the technique, and little enough to follow.
fn is_example(kind: DrillKind, board: &Board, step: &Step) -> bool {
    let on_target = |&(row, column): &(usize, usize)| board.cells()[SIDE * row + column];
    let is_swapped = step.targets.iter().rev().map(on_target).eq(step.tiles.iter().copied());
    // A lesson needs the plainest form of the trick. The second tile of a pair is put in position
    // and then the first, and they slide home in that order.
    let pushed = board.clone().play(&step.moves).unwrap_or_default();
    let ends_as_taught = pushed.iter().rev().take(2).eq(&step.tiles);
    let positioned_last = pushed.iter().rev().skip(2).find(|tile| step.tiles.contains(tile));
    let is_usual = ends_as_taught && !is_swapped && positioned_last == step.tiles.first();
    match (kind, step.kind, step.moves.len()) {
        (DrillKind::Tile, StepKind::Tile, 7..=16) => step.targets[0].1 > 0,
        (DrillKind::RowEnd, StepKind::RowEnd, 7..=15) => is_usual,
        (DrillKind::Trap, StepKind::RowEnd, _) | (DrillKind::ColumnTrap, StepKind::Column, _) => {
            ends_as_taught && is_swapped
        }
        (DrillKind::Column, StepKind::Column, 7..=15) => is_usual,
        (DrillKind::Corner, StepKind::Corner, _)
        | (DrillKind::ShutIn, StepKind::RowEnd, _)
        | (DrillKind::ColumnShutIn, StepKind::Column, _) => true,
        _ => false,
    }
}
