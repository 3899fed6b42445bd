//! A solution as a sequence of pictures, for the terminal and for files alike.

use std::collections::HashSet;

use taquin::{Board, Cell, Metric, Move, Puzzle, Step, StepKind};

use crate::words::{count, unit};

/// The time that a child takes to read a character of a caption while looking at the board too.
const READING_MILLISECONDS: u32 = 70;

pub struct Film<'a> {
    pub start: &'a Puzzle,
    /// Legal from `start`.
    pub moves: &'a [Move],
    /// What is played and counted as one move.
    pub metric: Metric,
    /// The same moves as steps of the method, or none.
    pub steps: &'a [Step],
    pub summary: String,
    /// How many times as fast as usual it plays.
    pub speed: f64,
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
    pub moving: Vec<u16>,
    pub step: Option<&'a Step>,
    pub finished: HashSet<u16>,
}

impl<'a> Marks<'a> {
    pub fn new(puzzle: &Puzzle, next: Option<Move>, step: Option<&'a Step>) -> Self {
        // The last walk moves tiles one by one, and is about none of them.
        let step = step.filter(|step| step.kind != StepKind::Gap);
        let (board, columns) = (puzzle.board(), puzzle.size().columns());
        let is_finished = match (step, puzzle.plain_goal()) {
            (Some(step), _) => (0..board.size().cells())
                .map(|cell| step.is_finished(cell / columns, cell % columns))
                .collect(),
            (None, Some(goal)) => board.finished_cells(goal),
            // Among walls, a tile that is right may have to move until the very end.
            (None, None) => puzzle
                .goal()
                .cells()
                .iter()
                .map(|cell| *cell != Cell::Any && puzzle.is_solved())
                .collect(),
        };
        let tiles = board.cells().iter().zip(is_finished);
        let finished =
            tiles.filter_map(|(&tile, is_finished)| is_finished.then_some(tile)).collect();
        Self {
            moving: Vec::from_iter(next.and_then(|slide| board.tile_for(slide))),
            step,
            finished,
        }
    }

    pub fn tone(&self, tile: u16) -> Tone {
        if self.moving.contains(&tile) {
            Tone::Moving
        } else if self.step.is_some_and(|step| step.tiles.contains(&tile)) {
            Tone::Wanted
        } else if self.finished.contains(&tile) {
            Tone::Finished
        } else {
            Tone::Plain
        }
    }
}

/// What a step is about, and on a line of its own the instruction that one of its slides is for.
pub fn caption(step: &Step, index: usize) -> String {
    let instruction = step.instruction(index).map_or("", |instruction| &instruction.text);
    format!("{}\n{instruction}", step.summary)
}

/// The part of that caption that the slide before did not have.
fn new_words(step: &Step, index: usize) -> Vec<&str> {
    let text = |index| step.instruction(index).map(|instruction| &instruction.text[..]);
    match index.checked_sub(1) {
        None => [&step.summary[..]].into_iter().chain(text(0)).collect(),
        Some(before) => Vec::from_iter(text(index).filter(|&own| Some(own) != text(before))),
    }
}

/// The milliseconds that it takes to read that part.
pub fn reading_time(step: &Step, index: usize) -> u32 {
    READING_MILLISECONDS * new_words(step, index).concat().len() as u32
}

/// A place in a film, between two moves.
pub struct Projector<'a> {
    film: &'a Film<'a>,
    puzzle: Puzzle,
    /// The slides so far, and the moves of the metric that they begin.
    made: usize,
    moves_begun: usize,
    length: usize,
    /// The step that the next slide belongs to, and how many of its slides have been made.
    step: usize,
    made_in_step: usize,
}

impl<'a> Projector<'a> {
    pub fn new(film: &'a Film<'a>) -> Self {
        Self {
            film,
            puzzle: film.start.clone(),
            made: 0,
            moves_begun: 0,
            length: film.metric.length(film.moves),
            step: 0,
            made_in_step: 0,
        }
    }

    pub fn board(&self) -> &Board {
        self.puzzle.board()
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn made(&self) -> usize {
        self.made
    }

    /// The slides that are played together next, or none at the end. A run is cut where the caption
    /// changes.
    pub fn next_move(&self) -> &'a [Move] {
        let run = self.film.metric.split(&self.film.moves[self.made..]).next().unwrap_or_default();
        &run[..(1..run.len()).find(|&slides| self.has_new_words(slides)).unwrap_or(run.len())]
    }

    pub fn step(&self) -> Option<&'a Step> {
        self.film.steps.get(self.step)
    }

    pub fn is_at_step_start(&self) -> bool {
        self.step().is_some() && self.made_in_step == 0
    }

    /// Plays the next move. Returns false at the end.
    pub fn forward(&mut self) -> bool {
        let slides = self.next_move();
        self.moves_begun += usize::from(!slides.is_empty() && !self.is_within_run());
        slides.iter().for_each(|&slide| _ = self.puzzle.slide(slide));
        self.made += slides.len();
        self.made_in_step += slides.len();
        if self.step().is_some_and(|step| step.moves.len() == self.made_in_step) {
            (self.step, self.made_in_step) = (self.step + 1, 0);
        }
        !slides.is_empty()
    }

    /// Takes the last move back. Returns false at the start.
    pub fn back(&mut self) -> bool {
        while let Some(made) = self.made.checked_sub(1) {
            self.puzzle.slide(self.film.moves[made].opposite());
            self.made = made;
            if self.made_in_step == 0 {
                self.step -= 1;
                self.made_in_step = self.film.steps[self.step].moves.len();
            }
            self.made_in_step -= 1;
            if !self.is_within_run() || self.has_new_words(0) {
                self.moves_begun -= usize::from(!self.is_within_run());
                return true;
            }
        }
        false
    }

    /// Whether the next slide belongs to the same move as the last.
    fn is_within_run(&self) -> bool {
        let pair = self.made.checked_sub(1).and_then(|last| self.film.moves.get(last..last + 2));
        pair.is_some_and(|pair| self.film.metric.length(pair) == 1)
    }

    /// Whether the caption changes so many slides from here.
    fn has_new_words(&self, slides: usize) -> bool {
        let index = self.made_in_step + slides;
        self.step()
            .is_some_and(|step| index >= step.moves.len() || !new_words(step, index).is_empty())
    }

    /// Each tile that the next move shifts, with the rows and columns that it goes from and to.
    pub fn shifts(&self) -> Vec<(u16, [(usize, usize); 2])> {
        let mut board = self.board().clone();
        let shift = |&slide: &Move| {
            let to = board.gap();
            board.slide(slide).map(|tile| (tile, [board.gap(), to]))
        };
        self.next_move().iter().filter_map(shift).collect()
    }

    pub fn marks(&self) -> Marks<'a> {
        let moving = self.shifts().into_iter().map(|(tile, _)| tile).collect();
        Marks { moving, ..Marks::new(&self.puzzle, None, self.step()) }
    }

    /// `Step 3 of 12`, or at the end whether the board is solved.
    pub fn heading(&self) -> String {
        match (self.step(), self.next_move()) {
            (Some(_), _) => format!("Step {} of {}", self.step + 1, self.film.steps.len()),
            (None, []) if self.puzzle.is_solved() => "Solved".into(),
            _ => String::new(),
        }
    }

    pub fn caption(&self) -> String {
        self.step().map_or(self.film.summary.clone(), |step| caption(step, self.made_in_step))
    }

    /// The part of the caption that is new with the next slide.
    pub fn new_words(&self) -> Vec<&'a str> {
        self.step().map(|step| new_words(step, self.made_in_step)).unwrap_or_default()
    }

    pub fn reading_time(&self) -> u32 {
        self.step().map_or(0, |step| reading_time(step, self.made_in_step))
    }

    pub fn counter(&self) -> String {
        format!("{} of {}", self.moves_begun, count(self.length, unit(self.film.metric)))
    }
}
