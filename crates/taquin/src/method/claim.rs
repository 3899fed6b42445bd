//! Everything that the method says, as data. Each [`Claim`] is one sentence, and this file has all
//! their words. The tests hold each claim against the board that it is made about.
//!
//! A number in these words is a tile, unless it follows "row" or "column": `Puzzle::relabel` relies on that.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::point::Point;
use crate::board::Move;

/// What a pair of tiles finishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Row,
    /// A column of the last two rows.
    Column,
}

impl Line {
    /// The direction from the first tile's cell to the second's.
    pub(super) fn along(self) -> Move {
        if self == Self::Row { Move::Right } else { Move::Down }
    }

    /// The direction from the line into the part of the board that is not finished.
    pub(super) fn outwards(self) -> Move {
        if self == Self::Row { Move::Down } else { Move::Right }
    }
}

/// The two ways in which the first tile of a pair is stuck once the second is ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trap {
    /// It is at the end of the line, where the second belongs.
    Swapped,
    /// The gap is there, and the first tile is on the gap's only way out.
    ShutIn,
}

/// A cell, and how a sentence about some tile points to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(super) cell: Point,
    pub(super) name: Landmark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Landmark {
    /// The home of the tile that the sentence is about.
    Home,
    HomeOf(u16),
    EndOf(Line),
    /// One step outwards from a tile.
    Beside(u16, Line),
    /// One step outwards from [`Self::Home`], and two.
    NextToHome(Line),
    TwoFromHome(Line),
    /// Its row and column. This serves where the goal has another tile there.
    Numbers,
}

/// One sentence of an explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    // What a step is about. These hold when it begins.
    /// The tiles before this one's cell are finished.
    Next {
        tile: u16,
        cell: Point,
    },
    /// These tiles finish a line. It counts from 0.
    Together {
        tiles: [u16; 2],
        line: Line,
        number: i32,
        is_shortcut: bool,
    },
    LastThree([u16; 3]),
    OnlyGapLeft,
    /// The step leaves a tile next to its home, as the gap's last walk will move it.
    Waits(u16),
    Trapped {
        tiles: [u16; 2],
        line: Line,
        trap: Trap,
    },

    // What to do. These hold when their slides have been made.
    Bring {
        tile: u16,
        to: Place,
        still: Option<u16>,
    },
    WalkGap {
        to: Place,
        still: [u16; 2],
    },
    Slide(Vec<(u16, Move)>),
    /// A lesson leaves open which way round.
    Turn {
        tiles: [u16; 3],
        is_clockwise: Option<bool>,
    },
    /// The directions in which the gap goes, each as far as it must.
    LastWalk {
        ways: Vec<Move>,
        to: Place,
    },
    /// How to tell that a tile is trapped.
    IfTrapped {
        tile: u16,
        line: Line,
    },
    /// The sentences after it are only for a tile that is trapped.
    OtherwiseSkip,

    // What one slide is for. `is_extra` says that the instruction in hand is about another tile.
    Nearer {
        tile: u16,
        to: Place,
        is_extra: bool,
    },
    Arrives {
        tile: u16,
        at: Place,
        is_extra: bool,
    },
    /// The tile will move again, and so will the other.
    MakesRoom {
        tile: u16,
        other: u16,
        is_trapped: bool,
    },
    /// After this slide and `more` others of tiles that do not matter, `tile` makes `slide`.
    Opens {
        tile: u16,
        slide: Move,
        more: usize,
    },
    Turns {
        tiles: [u16; 3],
        is_clockwise: bool,
    },
}

/// The words of some claims.
pub(crate) fn sentences(claims: &[Claim]) -> String {
    claims.iter().join(" ")
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Row { "row" } else { "column" })
    }
}

/// The words for the side of something that lies in a direction.
fn side(direction: Move) -> &'static str {
    match direction {
        Move::Up => "above",
        Move::Down => "below",
        Move::Left => "left of",
        Move::Right => "right of",
    }
}

fn end_of(line: Line) -> &'static str {
    if line == Line::Row { "the end of the row" } else { "the bottom of the column" }
}

fn turning(is_clockwise: bool) -> &'static str {
    if is_clockwise { "clockwise" } else { "anticlockwise" }
}

/// How a sentence about one slide begins.
fn this(is_extra: bool) -> &'static str {
    if is_extra { "On the way, this" } else { "This" }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let beyond = |line: Line| side(line.outwards());
        match self.name {
            Landmark::Home => write!(f, "its home"),
            Landmark::HomeOf(tile) => write!(f, "where {tile} belongs"),
            Landmark::EndOf(line) => f.write_str(end_of(line)),
            Landmark::Beside(tile, line) => write!(f, "just {} {tile}", beyond(line)),
            Landmark::NextToHome(line) => write!(f, "just {} its home", beyond(line)),
            Landmark::TwoFromHome(line) => write!(f, "two {line}s {} its home", beyond(line)),
            Landmark::Numbers => {
                write!(f, "row {}, column {}", self.cell.row + 1, self.cell.column + 1)
            }
        }
    }
}

impl Place {
    /// The home of the tile that a sentence is about.
    pub(crate) fn home(cell: Point) -> Self {
        Self { cell, name: Landmark::Home }
    }

    /// The words that follow "nearer to".
    fn as_noun(self) -> String {
        use Landmark::{Beside, NextToHome, TwoFromHome};
        let is_relative = matches!(self.name, Beside(..) | NextToHome(_) | TwoFromHome(_));
        format!("{}{self}", if is_relative { "the cell " } else { "" })
    }

    /// The words that follow "bring 3".
    fn as_destination(self) -> String {
        if self.name == Landmark::Home { "home".into() } else { format!("to {self}") }
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Next { tile, cell: Point { row, column: 0 } } => {
                write!(f, "Row {} starts with {tile}.", row + 1)
            }
            Self::Next { tile, cell } => write!(f, "{tile} is next in row {}.", cell.row + 1),
            Self::Together { tiles: [a, b], line, number, is_shortcut } => {
                let how =
                    if is_shortcut { "can simply slide into place" } else { "go in together" };
                write!(f, "{a} and {b} {how}, to finish {line} {}.", number + 1)
            }
            Self::LastThree([a, b, c]) => write!(f, "Only {a}, {b} and {c} are left."),
            Self::OnlyGapLeft => write!(f, "Only the gap's last walk is left."),
            Self::Waits(tile) => write!(f, "{tile} waits next to its home until the last step."),
            Self::Trapped { tiles: [a, b], trap: Trap::Swapped, .. } => {
                write!(f, "{a} is trapped, as {a} and {b} are the wrong way round.")
            }
            Self::Trapped { tiles: [a, _], line, trap: Trap::ShutIn } => {
                write!(f, "{a} is trapped, as it shuts the gap in at {}.", end_of(line))
            }

            Self::Bring { tile, to, still: None } => {
                write!(f, "Bring {tile} {}.", to.as_destination())
            }
            Self::Bring { tile, to, still: Some(other) } => {
                write!(f, "Keep {other} still, and bring {tile} {}.", to.as_destination())
            }
            Self::WalkGap { to, still: [a, b] } => {
                write!(f, "Keep {a} and {b} still, and walk the gap to {to}.")
            }
            Self::Slide(ref slides) => {
                let each = slides.iter().map(|(tile, slide)| format!("tile {tile} {slide}"));
                write!(f, "Slide {}.", each.format(", then "))
            }
            Self::Turn { tiles: [a, b, c], is_clockwise } => {
                let way = is_clockwise.map_or("either way", turning);
                write!(f, "Turn the three tiles {way} round their square, ")?;
                write!(f, "until they read {a}, {b}, {c} with the gap last.")
            }
            Self::LastWalk { ref ways, to } => {
                write!(f, "Walk the gap {} to {to}.", ways.iter().format(" and then "))
            }
            Self::IfTrapped { tile, line } => {
                let (end, side) = (end_of(line), side(line.outwards()));
                write!(
                    f,
                    "If {tile} is now at {end}, or the gap is there with {tile} just {side} "
                )?;
                write!(f, "it, then {tile} is trapped.")
            }
            Self::OtherwiseSkip => write!(f, "If not, skip the rest of this instruction."),

            Self::Nearer { tile, to, is_extra } => {
                write!(f, "{} takes {tile} nearer to {}.", this(is_extra), to.as_noun())
            }
            Self::Arrives { tile, at, is_extra } => {
                write!(f, "{} brings {tile} {}.", this(is_extra), at.as_destination())
            }
            Self::MakesRoom { tile, other, is_trapped: false } => {
                write!(f, "This takes {tile} aside for now, to make room for {other}.")
            }
            Self::MakesRoom { tile, other, is_trapped: true } => {
                write!(f, "The pair is trapped, so {tile} goes aside to make room for {other}.")
            }
            Self::Opens { tile, slide, more } => {
                let verb = if more == 0 { "opens the gap" } else { "walks the gap round to" };
                write!(f, "This {verb} just {} {tile}, so {tile} can slide {slide}.", side(slide))
            }
            Self::Turns { tiles: [a, b, c], is_clockwise } => {
                write!(
                    f,
                    "This turns {a}, {b} and {c} {} round their square.",
                    turning(is_clockwise)
                )
            }
        }
    }
}
