//! The review of a finished game, slide by slide.

use crossterm::event::KeyCode;
use ratatui::Frame;
use taquin::{Game, Move, Puzzle, Review, WastedMove};
use taquin_draw::film::Marks;

use super::page::Page;
use super::tray::Tray;
use crate::text::{count, push};

pub struct Replay {
    puzzle: Puzzle,
    moves: Vec<Move>,
    distances: Vec<usize>,
    wasted: Vec<WastedMove>,
    made: usize,
}

impl Replay {
    /// Opens at the first mistake. `None` without exact distances.
    pub fn new(game: &Game, review: Review) -> Option<Self> {
        let (puzzle, moves) =
            (game.puzzle().with_board(game.start().clone()), game.moves().to_vec());
        let mut this =
            Self { puzzle, moves, distances: review.distances?, wasted: review.wasted, made: 0 };
        this.go_to(this.wasted.first().map_or(0, |mistake| mistake.index));
        Some(this)
    }

    fn go_to(&mut self, made: usize) {
        let made = made.min(self.moves.len());
        let forth = self.moves[self.made.min(made)..made].iter().copied();
        let back =
            self.moves[made.min(self.made)..self.made].iter().rev().map(|slide| slide.opposite());
        forth.chain(back).for_each(|slide| _ = self.puzzle.slide(slide));
        self.made = made;
    }

    /// Returns whether the key was one of the review's.
    pub fn key(&mut self, key: KeyCode) -> bool {
        let mut places = self.wasted.iter().map(|mistake| mistake.index);
        let made = match key {
            KeyCode::Left => self.made.checked_sub(1),
            KeyCode::Right => Some(self.made + 1),
            KeyCode::Up => places.rfind(|&place| place < self.made),
            KeyCode::Down => places.find(|&place| place > self.made),
            _ => return false,
        };
        self.go_to(made.unwrap_or(self.made));
        true
    }

    pub fn draw(&self, tray: &mut Tray, frame: &mut Frame) {
        let (played, left) =
            (self.moves.get(self.made).copied(), count(self.distances[self.made], "slide"));
        let better = self
            .wasted
            .iter()
            .find(|mistake| mistake.index == self.made)
            .and_then(|mistake| mistake.better.first().copied());
        let name = |slide| push(&self.puzzle, &[slide]);
        let message = match (played, better) {
            (None, _) => "Solved.".into(),
            (Some(played), None) => {
                format!("{left} from the goal. You played {}, on a shortest way.", name(played))
            }
            (Some(played), Some(better)) => format!(
                "{left} from the goal. You played {}, which led away. Better: {}.",
                name(played),
                name(better)
            ),
        };
        let status = format!(
            "Review   Slide {} of {}   {} wasted",
            (self.made + 1).min(self.moves.len()),
            self.moves.len(),
            self.wasted.len()
        );
        let marks = Marks::new(&self.puzzle, better.or(played), None);
        let keys = "← → step|↑ ↓ wasted slides|Esc back|n new|q quit";
        Page {
            status,
            board: self.puzzle.board(),
            labels: self.puzzle.start(),
            marks,
            message: &message,
            keys,
        }
        .draw(tray, frame);
    }
}
