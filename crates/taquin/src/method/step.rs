//! The steps of the method, and the instructions that they are made of.

use std::sync::Arc;

use super::claim::{Claim, Place, sentences};
use super::point::Point;
use super::trick::Trick;
use crate::board::{Move, names};
use crate::puzzle::Puzzle;

/// What a [`Step`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepKind {
    /// One tile goes home, or next to its home if the gap's last walk will move it. It is never one
    /// of the last two of a row.
    Tile,
    /// The last two tiles of a row go in together.
    RowEnd,
    /// A column of the last two rows goes in together.
    Column,
    /// The last three tiles turn round the corner.
    Corner,
    /// The gap walks to its place in the goal.
    Gap,
}

names!(StepKind: Tile "tile", RowEnd "row-end", Column "column", Corner "corner", Gap "gap");

/// One step of the human method. The wording of all its texts may change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What it does.
    pub kind: StepKind,
    /// The tiles that it puts in place.
    pub tiles: Vec<u16>,
    /// Where each of them goes: its row and column, from 0.
    pub targets: Vec<(usize, usize)>,
    /// Its slides. There is at least one.
    pub moves: Vec<Move>,
    /// Its summary and its instructions, as one paragraph.
    pub text: String,
    /// What it is about, in a sentence or two.
    pub summary: String,
    /// What to do, one thing at a time. They are enough to do the step without its slides.
    pub instructions: Vec<Instruction>,
    /// The rows, from the top, that are finished before it.
    pub finished_rows: usize,
    /// The columns of the last two rows, from the left, that are finished before it.
    pub finished_columns: usize,
    pub(super) scene: Scene,
    /// The puzzle whose labels its words use, unless those are the numbers.
    pub(super) labels: Option<Arc<Puzzle>>,
}

/// One thing to do in a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// In plain words.
    pub text: String,
    /// How many of the step's slides carry it out, after those of the instructions before it. The
    /// warning of a trap has none, as the step's own slides keep clear of it. Nor has an instruction
    /// that they carry out along with an earlier one.
    pub slides: usize,
    pub(super) claims: Vec<Claim>,
}

impl Step {
    /// Puts a puzzle's labels in place of the numbers in its words.
    pub(crate) fn take_labels_of(&mut self, puzzle: &Puzzle) {
        if !puzzle.is_numbered() {
            let instructions =
                self.instructions.iter_mut().map(|instruction| &mut instruction.text);
            instructions
                .chain([&mut self.text, &mut self.summary])
                .for_each(|text| *text = puzzle.relabel(text));
            self.labels = Some(puzzle.clone().into());
        }
    }

    /// Whether the tile on a cell is finished before this step, so that the step leaves it alone.
    /// In a [`StepKind::Gap`] none is, as that step may move any tile.
    pub fn is_finished(&self, row: usize, column: usize) -> bool {
        let is_in_a_row = matches!(self.kind, StepKind::Tile | StepKind::RowEnd);
        row < self.finished_rows
            || column < self.finished_columns
            || is_in_a_row && (row, column) < self.targets[0]
    }
}

impl Instruction {
    pub(super) fn new(claims: Vec<Claim>, slides: usize) -> Self {
        Self { text: sentences(&claims), slides, claims }
    }
}

/// What a step's words are worked out from, besides its slides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Scene {
    /// Where the gap and each of the step's tiles are when it begins.
    pub(super) gap: Point,
    pub(super) cells: Vec<Point>,
    /// Where each of those tiles goes.
    pub(super) targets: Vec<Place>,
    /// For a pair.
    pub(super) trick: Option<Trick>,
}

impl Scene {
    /// Makes a slide. If that moves one of the step's tiles, it returns its index.
    pub(super) fn slide(&mut self, slide: Move) -> Option<usize> {
        let source = self.gap.next(slide.opposite());
        let index = self.cells.iter().position(|&cell| cell == source);
        if let Some(index) = index {
            self.cells[index] = self.gap;
        }
        self.gap = source;
        index
    }

    /// The cells of a pair's first tile, its second, and the gap.
    pub(super) fn pair_state(&self) -> [Point; 3] {
        [self.cells[0], self.cells[1], self.gap]
    }
}
