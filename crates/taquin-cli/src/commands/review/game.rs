//! The review of one game, in full.

use std::io::{self, Write};

use taquin::{
    Limit, Metric, Move, MoveTally, MovesError, Notation, Options, Puzzle, Report, Review, Solver,
};

use crate::args::{Format, Moves};
use crate::console::Console;
use crate::input::MovesText;
use crate::json;
use crate::status::{Failure, Outcome, Status};
use crate::teaching::splits;
use crate::text::{
    BAD, FAINT, GOOD, OPEN, WIDTH, comparison, count, legend, length, moves_cause, picture, push,
    unit, wrap,
};

/// A board, and how to review the moves that were played on it.
pub struct Game<'a> {
    pub board: &'a Puzzle,
    pub metric: Metric,
    pub moves: &'a Moves,
    pub format: Format,
    pub options: &'a Options,
    pub solver: &'a Solver,
    pub console: &'a Console,
}

/// What was played, and how it fares.
struct Finding<'a> {
    /// As far as they are legal.
    moves: &'a [Move],
    illegal: Option<&'a MovesError>,
    review: Review,
}

impl Game<'_> {
    pub fn read(&self, text: &str) -> Result<Vec<Move>, MovesError> {
        self.notation().read_for(self.metric, self.board, text)
    }

    /// Whether the first part of some text is legal moves.
    pub fn may_begin_with(&self, part: &str) -> bool {
        MoveTally::new(self.notation(), self.metric, self.board).feed(part).is_ok()
    }

    pub fn review(&self, text: &str) -> Outcome {
        let read = self.console.exit_on_interrupt(|| self.read(text));
        let moves = read.as_deref().or_else(legal_part)?;
        let review = self.ask_solver(moves)?;
        self.print(&Finding { moves, illegal: read.as_ref().err(), review })
    }

    /// Reviews more moves than the memory holds. They are replayed and counted, but not judged.
    pub fn review_in_parts(&self, mut moves: MovesText) -> Outcome {
        let mut tally = MoveTally::new(self.notation(), self.metric, self.board);
        let replay = || loop {
            match tally.feed(&moves.text) {
                Ok(()) if moves.is_whole() => return Ok::<_, Failure>(tally.finish().err()),
                Ok(()) => moves.advance()?,
                Err(error) => return Ok(Some(error)),
            }
        };
        let illegal = self.console.exit_on_interrupt(replay)?;
        illegal.as_ref().map(legal_part).transpose()?;

        // A review of no moves gives the shortest length, and shows whether moves could be judged.
        let mut review = self.ask_solver(&[])?;
        (review.solved, review.length) = (tally.is_solved(), tally.length());
        if review.distances.take().is_some() {
            review.limit = Some(Limit::Memory);
        }
        self.print(&Finding { moves: &[], illegal: illegal.as_ref(), review })
    }

    fn notation(&self) -> Notation {
        self.moves.notation()
    }

    fn ask_solver(&self, moves: &[Move]) -> Result<Review, Failure> {
        self.solver.review_puzzle(self.board, moves, self.options).map_err(Failure::invalid)
    }

    fn print(&self, finding @ Finding { illegal, review, .. }: &Finding) -> Outcome {
        let solved = review.solved && illegal.is_none();
        self.console.stream(|out| match self.format {
            Format::Text => self.text(finding, out),
            Format::Length if solved => writeln!(out, "{}", review.length),
            Format::Length => writeln!(out, "-1"),
            Format::Json => {
                let illegal =
                    illegal.and_then(|error| Some((error.illegal_move()?, moves_cause(error))));
                json::write(&Report::new(review, self.notation()).with_illegal_move(illegal), out)
            }
        })?;
        Ok(Status::of(solved, review.limit))
    }

    fn text(
        &self,
        Finding { moves, illegal, review }: &Finding,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Self { board, metric, console, .. } = *self;
        let (slides, unit) = (length(review.length, metric), unit(metric));
        let verdict = match illegal {
            Some(error) => {
                console.paint(BAD, wrap(&format!("Not solved: {}.", moves_cause(error)), WIDTH))
            }
            None if review.solved => console.paint(GOOD, format_args!("Solved in {slides}.")),
            None => console.paint(OPEN, format_args!("Legal, but not solved after {slides}.")),
        };
        writeln!(out, "{}\n{verdict}\n{}", picture(board), comparison(review))?;
        if let Some(limit) = review.limit {
            writeln!(out, "The {unit}s were not judged, as {limit}.")?;
        }
        if !review.splits.is_empty() {
            writeln!(out, "\n{}", splits(review))?;
        }
        let Some(distances) = &review.distances else { return Ok(()) };
        if !review.wasted.is_empty() {
            let outcome = match metric {
                Metric::Multi => "brought the goal no nearer",
                _ => "led away from the goal, at a cost of two each",
            };
            writeln!(out, "\n{} {outcome}.\n", count(review.wasted.len(), unit))?;
            let notation = self.moves.letters();
            let heading = format!(
                " move  played          better          {unit}s left (letters: {})",
                legend(notation)
            );
            writeln!(out, "{}", console.paint(FAINT, heading))?;
            let (mut board, mut made) = (board.clone(), 0);
            let moves: Vec<&[Move]> = metric.split(moves).collect();
            for mistake in &review.wasted {
                board.play(&moves[made..mistake.index].concat()).map_err(io::Error::other)?;
                made = mistake.index;
                let name = |slides: &[Move]| match slides {
                    [] => push(&board, slides),
                    _ => format!("{} ({})", notation.letters(slides), push(&board, slides)),
                };
                let (played, better) = (name(moves[made]), name(&mistake.better));
                writeln!(
                    out,
                    "{:5}  {played:15} {better:15} {} → {}",
                    made + 1,
                    distances[made],
                    distances[made + 1]
                )?;
            }
        }
        match distances.last() {
            Some(&left @ 1..) => {
                writeln!(out, "\nFrom where the moves end, the goal is {} away.", count(left, unit))
            }
            _ => Ok(()),
        }
    }
}

/// The slides before an illegal move. Any other error ends the review.
fn legal_part(error: &MovesError) -> Result<&[Move], Failure> {
    error.legal_part().ok_or_else(|| Failure::invalid(format_args!("moves, {error}")))
}
