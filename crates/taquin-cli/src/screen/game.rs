//! The game. Its rules are all in [`taquin::Game`].

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use crossterm::event::KeyCode;
use ratatui::Frame;
use taquin::{Game, Mode, Move, Options, PuzzleScrambler, Review, Solver, Step};
use taquin_draw::film::{Marks, caption, reading_time};

use super::page::Page;
use super::replay::Replay;
use super::sheet::Sheet;
use super::terminal::{self, Input, View};
use super::thinker::{Thinker, Thought};
use super::tray::Tray;
use super::watch::Pace;
use crate::console::Console;
use crate::status::Outcome;
use crate::teaching::{plan, splits};
use crate::text::{comparison, count, instruction};

const KEYS: &str = "arrows or click: slide|u undo|y redo|h hint|m method hint|w watch|g goal|r restart|n new|q quit";

/// A slide of a demonstration. One of the method's has its step, and its index there.
struct Shown {
    slide: Move,
    step: Option<(Rc<Step>, usize)>,
}

struct Table<'a> {
    game: Game,
    dealer: PuzzleScrambler<'a>,
    thinker: Thinker,
    tray: Tray,
    /// The slides that the solver is making for the player.
    demonstration: VecDeque<Shown>,
    pace: Pace,
    /// Of the solved game, and whether it is on the screen.
    review: Option<Review>,
    replay: Option<Replay>,
    splits: Option<Sheet>,
    notice: String,
    shows_plan: bool,
    shows_goal: bool,
}

pub fn play(
    game: Game,
    dealer: PuzzleScrambler,
    solver: &Arc<Solver>,
    options: Options,
    console: &Console,
) -> Outcome {
    let mut table = Table {
        game,
        dealer,
        thinker: Thinker::new(solver.clone(), options),
        tray: Tray::default(),
        demonstration: VecDeque::new(),
        pace: Pace::new(1.0),
        review: None,
        replay: None,
        notice: String::new(),
        shows_goal: false,
        shows_plan: false,
        splits: None,
    };
    terminal::run(&mut table, console)
}

impl Table<'_> {
    /// Drops all that was about the board before it changed.
    fn changed(&mut self) {
        self.thinker.cancel();
        (self.review, self.notice) = (None, String::new());
        if self.game.score().is_some() {
            let (start, moves) = (
                self.game.puzzle().with_board(self.game.start().clone()),
                self.game.moves().to_vec(),
            );
            self.thinker.ask(move |solver, options| {
                solver.review_puzzle(&start, &moves, &options).map(Thought::Review)
            });
        }
    }

    /// Returns whether the board has changed.
    fn key(&mut self, key: KeyCode) -> bool {
        let (board, is_open) = (self.game.puzzle().clone(), self.game.score().is_none());
        match key {
            KeyCode::Up => return self.game.slide(Move::Up),
            KeyCode::Down => return self.game.slide(Move::Down),
            KeyCode::Left => return self.game.slide(Move::Left),
            KeyCode::Right => return self.game.slide(Move::Right),
            KeyCode::Char('u') | KeyCode::Backspace => return self.game.undo(),
            KeyCode::Char('g') => self.shows_goal = true,
            KeyCode::Char('p') => self.shows_plan ^= true,
            KeyCode::Char('s') => {
                let review = self.review.as_ref().filter(|review| !review.splits.is_empty());
                self.splits = review.map(|review| Sheet::new(splits(review)));
            }
            KeyCode::Char('y') => return self.game.redo(),
            KeyCode::Char('r') => self.game.restart(),
            KeyCode::Char('n') => {
                self.game = self.dealer.draw().map_or(self.game.clone(), Game::of_puzzle);
            }
            KeyCode::Char(letter @ ('h' | 'm')) if is_open => {
                self.thinker.ask(move |solver, options| {
                    let options = if letter == 'm' { options.mode(Mode::Human) } else { options };
                    solver.hint_puzzle(&board, &options).map(|hint| Thought::Hint(Box::new(hint)))
                })
            }
            KeyCode::Char('w') if is_open => self.thinker.ask(move |solver, options| {
                solver.solve_puzzle(&board, &options).map(Thought::Solution)
            }),
            KeyCode::Char('v') => {
                self.replay = self.review.clone().and_then(|review| Replay::new(&self.game, review))
            }
            _ => {}
        }
        matches!(key, KeyCode::Char('r' | 'n'))
    }

    fn take(&mut self, thought: Thought) {
        match thought {
            Thought::Hint(hint) => _ = self.game.offer(*hint),
            Thought::Review(review) => self.review = Some(review),
            Thought::Solution(answer) => {
                self.notice = answer
                    .limit()
                    .map(|limit| format!("The solver gave up: {limit}."))
                    .unwrap_or_default();
                let mut steps =
                    answer.steps().iter().cloned().map(Rc::new).flat_map(|step| {
                        (0..step.moves.len()).map(move |index| (step.clone(), index))
                    });
                let slides = answer.moves().into_iter().flatten();
                self.demonstration =
                    slides.map(|&slide| Shown { slide, step: steps.next() }).collect();
                self.pace.restart();
            }
        }
    }

    fn message(&self) -> String {
        if let Some(score) = self.game.score() {
            if score.slides == 0 {
                return "This board is solved already. Press n for a new game.".into();
            }
            let help = match (score.assisted, score.hints) {
                (0, 0) => String::new(),
                (0, hints) => format!(", with {}", count(hints, "hint")),
                (slides, _) => format!(", {slides} by the solver"),
            };
            let (slides, seconds) = (count(score.slides, "slide"), score.time.as_secs_f64());
            let (mut verdict, mut offer) = (String::new(), String::new());
            if let Some(review) = &self.review {
                verdict = comparison(review);
                offer.extend(review.distances.is_some().then_some("v for the review, "));
                offer
                    .extend((!review.splits.is_empty()).then_some("s for where the slides went, "));
            } else if self.thinker.is_busy() {
                verdict = "Comparing…".into();
            }
            return format!(
                "Solved in {slides} and {seconds:.1} s{help}. {verdict}\nPress {offer}n for a new game."
            );
        }
        if let Some(Shown { step, .. }) = self.demonstration.front() {
            let left =
                || format!("The solver has {} to go.", count(self.demonstration.len(), "slide"));
            return step.as_ref().map_or_else(left, |(step, index)| caption(step, *index));
        }
        match self.game.hint() {
            _ if self.thinker.is_busy() => "Thinking…".into(),
            Some(hint) => {
                let more = match &hint.step {
                    Some(step) if self.shows_plan => plan(step),
                    Some(_) => "Press p for the plan.".into(),
                    None => String::new(),
                };
                format!(
                    "{} {}\n{more}",
                    instruction(self.game.puzzle(), hint).unwrap_or_default(),
                    hint.reason
                )
            }
            None if self.game.moves().is_empty() && self.notice.is_empty() => {
                "An arrow key slides a tile that way. A click pushes a whole run.".into()
            }
            None => self.notice.clone(),
        }
    }
}

impl View for Table<'_> {
    fn draw(&mut self, frame: &mut Frame) {
        if let Some(replay) = &self.replay {
            return replay.draw(&mut self.tray, frame);
        }
        if let Some(splits) = &mut self.splits {
            return splits.draw(frame);
        }
        if self.shows_goal {
            let (board, labels, marks) =
                (self.game.goal(), self.game.puzzle().goal(), Marks::default());
            let page = Page {
                status: "The goal".into(),
                board,
                labels,
                marks,
                message: "",
                keys: "any key: back",
            };
            return page.draw(&mut self.tray, frame);
        }
        let (game, seconds) = (&self.game, self.game.elapsed().as_secs());
        let status = format!(
            "{}   Slides: {}   Time: {}:{:02}",
            game.board().size(),
            game.moves().len(),
            seconds / 60,
            seconds % 60
        );
        let (next, step, keys) = match (self.demonstration.front(), game.hint()) {
            (Some(Shown { slide, step }), _) => {
                let step = step.as_ref().map(|(step, _)| &**step);
                (Some(*slide), step, "+ - speed|any other key: take over")
            }
            (None, hint) => (
                hint.and_then(|hint| hint.moves.first().copied()),
                hint.and_then(|hint| hint.step.as_ref()),
                KEYS,
            ),
        };
        let marks = Marks::new(game.puzzle(), next, step);
        Page {
            status,
            board: game.board(),
            labels: game.puzzle().start(),
            marks,
            message: &self.message(),
            keys,
        }
        .draw(&mut self.tray, frame);
    }

    fn input(&mut self, input: Input) -> bool {
        let has_changed = match (input, &mut self.replay) {
            (Input::Key(KeyCode::Char('q')), _) => return false,
            _ if std::mem::take(&mut self.shows_goal) => false,
            (Input::Key(key), _) if self.splits.is_some() => {
                self.splits =
                    self.splits.take().and_then(|mut sheet| sheet.scroll(key).then_some(sheet));
                false
            }
            (Input::Key(key), Some(replay)) => {
                if !replay.key(key) && matches!(key, KeyCode::Esc | KeyCode::Char('v' | 'n')) {
                    self.replay = None;
                }
                key == KeyCode::Char('n') && self.key(key)
            }
            (Input::Click(_), Some(_)) => false,
            (Input::Key(key), None) if self.pace.adjust(key) => false,
            (_, None) if !self.demonstration.is_empty() => {
                !std::mem::take(&mut self.demonstration).is_empty()
            }
            (Input::Key(KeyCode::Esc), None) => return false,
            (Input::Key(key), None) => self.key(key),
            (Input::Click(place), None) => {
                self.tray.tile_at(self.game.board(), place).is_some_and(|tile| self.game.push(tile))
            }
        };
        if has_changed {
            self.changed();
        }
        true
    }

    fn tick(&mut self) {
        match self.thinker.poll() {
            Some(Ok(thought)) => self.take(thought),
            Some(Err(error)) => self.notice = error.to_string(),
            None => {}
        }
        while let Some(&Shown { slide, ref step }) = self.demonstration.front() {
            if !self
                .pace
                .is_due(step.as_ref().map_or(0, |(step, index)| reading_time(step, *index)))
            {
                break;
            }
            self.demonstration.pop_front();
            self.game.slide_assisted(slide);
            self.changed();
        }
    }
}
