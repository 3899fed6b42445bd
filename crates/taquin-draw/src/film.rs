//! A solution as a sequence of pictures, for the terminal and for files alike.

use taquin::{Board, Move, Step, StepKind};

use crate::words::count;

pub struct Film<'a> {
    pub start: &'a Board,
    pub goal: &'a Board,
    /// Legal from `start`.
    pub moves: &'a [Move],
    /// The same moves as steps of the method, or none.
    pub steps: &'a [Step],
    pub summary: String,
}

/// How a tile is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tone {
    Plain,
    Finished,
    /// The current step is about it.
    Wanted,
    /// It slides next.
    Moving,
}

/// What to mark on a board.
#[derive(Default)]
pub struct Marks<'a> {
    pub moving: Option<u16>,
    pub step: Option<&'a Step>,
    /// Rows from the top, then columns from the left.
    pub finished: (usize, usize),
}

impl<'a> Marks<'a> {
    pub fn new(board: &Board, goal: &Board, next: Option<Move>, step: Option<&'a Step>) -> Self {
        // The last walk moves tiles one by one, and is about none of them.
        let step = step.filter(|step| step.kind != StepKind::Gap);
        let finished = step.map_or_else(
            || board.finished_lines(goal),
            |step| (step.finished_rows, step.finished_columns),
        );
        Self { moving: next.and_then(|slide| board.tile_for(slide)), step, finished }
    }

    pub fn tone(&self, tile: u16, (row, column): (usize, usize)) -> Tone {
        let in_a_row =
            self.step.filter(|step| matches!(step.kind, StepKind::Tile | StepKind::RowEnd));
        let is_placed = in_a_row.is_some_and(|step| (row, column) < step.targets[0]);
        if self.moving == Some(tile) {
            Tone::Moving
        } else if self.step.is_some_and(|step| step.tiles.contains(&tile)) {
            Tone::Wanted
        } else if is_placed || row < self.finished.0 || column < self.finished.1 {
            Tone::Finished
        } else {
            Tone::Plain
        }
    }
}

/// A place in a film, between two slides.
pub struct Projector<'a> {
    film: &'a Film<'a>,
    board: Board,
    made: usize,
    /// The step that the next slide belongs to, and how many of its slides have been made.
    step: usize,
    made_in_step: usize,
}

impl<'a> Projector<'a> {
    pub fn new(film: &'a Film<'a>) -> Self {
        Self { film, board: film.start.clone(), made: 0, step: 0, made_in_step: 0 }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn made(&self) -> usize {
        self.made
    }

    pub fn next_slide(&self) -> Option<Move> {
        self.film.moves.get(self.made).copied()
    }

    pub fn step(&self) -> Option<&'a Step> {
        self.film.steps.get(self.step)
    }

    pub fn is_at_step_start(&self) -> bool {
        self.step().is_some() && self.made_in_step == 0
    }

    /// Returns false at the end.
    pub fn forward(&mut self) -> bool {
        let Some(slide) = self.next_slide() else { return false };
        self.board.slide(slide);
        self.made += 1;
        self.made_in_step += 1;
        if self.step().is_some_and(|step| step.moves.len() == self.made_in_step) {
            (self.step, self.made_in_step) = (self.step + 1, 0);
        }
        true
    }

    /// Returns false at the start.
    pub fn back(&mut self) -> bool {
        let Some(made) = self.made.checked_sub(1) else { return false };
        self.board.slide(self.film.moves[made].opposite());
        self.made = made;
        if self.made_in_step == 0 {
            self.step -= 1;
            self.made_in_step = self.film.steps[self.step].moves.len();
        }
        self.made_in_step -= 1;
        true
    }

    pub fn marks(&self) -> Marks<'a> {
        Marks::new(&self.board, self.film.goal, self.next_slide(), self.step())
    }

    /// `Step 3 of 12`, or at the end whether the board is solved.
    pub fn heading(&self) -> String {
        match (self.step(), self.next_slide()) {
            (Some(_), _) => format!("Step {} of {}", self.step + 1, self.film.steps.len()),
            (None, None) if self.board == *self.film.goal => "Solved".into(),
            _ => String::new(),
        }
    }

    pub fn caption(&self) -> &str {
        self.step().map_or(&self.film.summary, |step| &step.text)
    }

    pub fn counter(&self) -> String {
        format!("{} of {}", self.made, count(self.film.moves.len(), "slide"))
    }
}
