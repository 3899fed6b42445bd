//! The trick for a pair as instructions, and the way out of its traps. Lessons and the steps of a
//! solution both take their words from here.
//!
//! The pictures show the end of a row, with 3 and 4. A column is the same, transposed.
//!
//! ```text
//! ready    swapped   shut in   parted
//!  4 .      4 3       4 .       ? 4
//!  3 ?      ? ?       ? 3       ? ?
//!  ? ?      ? ?       ? ?       3 ?
//! ```

use super::claim::{Claim, Landmark, Line, Place, Trap};
use super::point::Point;

/// Two tiles that go in together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trick {
    pub(crate) line: Line,
    pub(crate) tiles: [u16; 2],
    /// The cell that the first tile goes to, and whether that is its home in the goal.
    pub(crate) start: Point,
    pub(crate) is_home: bool,
}

/// The trap that a pair is in, if any, given the cells of its tiles and of the gap.
pub(super) fn trap(line: Line, start: Point, [first, second, gap]: [Point; 3]) -> Option<Trap> {
    let end = start.next(line.along());
    match second == start {
        true if first == end => Some(Trap::Swapped),
        true if gap == end && first == end.next(line.outwards()) => Some(Trap::ShutIn),
        _ => None,
    }
}

impl Trick {
    /// A place whose name relies on the first tile's home, if that is where it goes.
    fn by_home(self, cell: Point, name: Landmark) -> Place {
        Place { cell, name: if self.is_home { name } else { Landmark::Numbers } }
    }

    pub(super) fn end(self) -> Place {
        Place { cell: self.start.next(self.line.along()), name: Landmark::EndOf(self.line) }
    }

    /// Where the second tile is in the ready state.
    pub(super) fn second_ready(self) -> Place {
        self.by_home(self.start, Landmark::HomeOf(self.tiles[0]))
    }

    /// Where the first tile is in the ready state.
    pub(super) fn next_to_start(self) -> Place {
        self.by_home(self.start.next(self.line.outwards()), Landmark::NextToHome(self.line))
    }

    /// Where the first tile is once the pair has been parted.
    pub(super) fn far_from_start(self) -> Place {
        let cell = self.next_to_start().cell.next(self.line.outwards());
        self.by_home(cell, Landmark::TwoFromHome(self.line))
    }

    /// The first instruction, which may lead into a trap.
    pub(crate) fn opening(self) -> Claim {
        Claim::Bring { tile: self.tiles[1], to: self.second_ready(), still: None }
    }

    pub(crate) fn warning(self) -> Claim {
        Claim::IfTrapped { tile: self.tiles[0], line: self.line }
    }

    /// From either trap, these end as the opening does, but with the first tile free.
    pub(crate) fn escape(self) -> [Claim; 3] {
        let [first, second] = self.tiles;
        [
            Claim::Bring { tile: second, to: self.end(), still: None },
            Claim::Bring { tile: first, to: self.far_from_start(), still: Some(second) },
            Claim::Bring { tile: second, to: self.second_ready(), still: Some(first) },
        ]
    }

    /// The instructions that follow the opening or the escape.
    pub(crate) fn ending(self) -> [Claim; 3] {
        let Self { line, tiles: [first, second], .. } = self;
        let beside = Place { name: Landmark::Beside(second, line), ..self.next_to_start() };
        [
            Claim::Bring { tile: first, to: beside, still: Some(second) },
            Claim::WalkGap { to: self.end(), still: self.tiles },
            Claim::Slide(vec![(second, line.along()), (first, line.outwards().opposite())]),
        ]
    }
}
