//! `taquin moves`

use std::ffi::OsString;

use clap::{Args, Subcommand};
use taquin::{Metric, Move, MovesError, Notation, Puzzle, Size, Solver, moves};

use super::scramble::solved_puzzle;
use crate::args::{self, Counting, Counts, Effort, Target};
use crate::console::Console;
use crate::input::{ReadOptions, moves_text, one_puzzle, size_of};
use crate::status::{Failure, Outcome, Status};
use crate::text::{moves_cause, written};

#[derive(Subcommand)]
pub enum Moves {
    /// Print the moves that undo these
    Invert(Rewrite),
    /// Cancel each slide against its reverse
    Simplify(Rewrite),
    /// Print the board that the moves lead to
    Apply(Apply),
    /// Print moves to the same board that are no longer: the fewest, wherever `solve` proves them
    Shorten(Shorten),
    /// Print the scramble that a solution solves
    Rebuild(Rebuild),
}

#[derive(Args)]
struct Given {
    /// Moves such as RRDLU or R2DLU; or a file, or - for standard input
    #[arg(value_name = "MOVES", default_value = "-")]
    words: Vec<OsString>,
    #[command(flatten)]
    style: args::Moves,
}

#[derive(Args)]
struct GivenOnBoard {
    /// The board, typed out, in a file or in an image
    board: OsString,
    #[command(flatten)]
    given: Given,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    counting: Counting,
}

#[derive(Args)]
pub struct Rewrite {
    #[command(flatten)]
    given: Given,
    #[command(flatten)]
    counts: Counts,
}

#[derive(Args)]
pub struct Apply {
    #[command(flatten)]
    on_board: GivenOnBoard,
    #[command(flatten)]
    target: Target,
}

#[derive(Args)]
pub struct Shorten {
    #[command(flatten)]
    on_board: GivenOnBoard,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    counts: Counts,
}

#[derive(Args)]
pub struct Rebuild {
    #[command(flatten)]
    given: Given,
    /// The size, rows first [default: that of the goal, or 4x4]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    #[command(flatten)]
    target: Target,
}

impl Moves {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        console.print(match self {
            Self::Invert(command) => {
                console.exit_on_interrupt(|| command.run(moves::invert, console))?
            }
            Self::Simplify(command) => {
                console.exit_on_interrupt(|| command.run(moves::simplify, console))?
            }
            Self::Apply(command) => console.exit_on_interrupt(|| command.run(console))?,
            Self::Shorten(command) => command.run(solver, console)?,
            Self::Rebuild(command) => console.exit_on_interrupt(|| command.run(console))?,
        })?;
        Ok(Status::Done)
    }
}

impl Given {
    fn read_letters(&self, console: &Console) -> Result<Vec<Move>, Failure> {
        if self.style.notation() == Notation::Numbers {
            return Err(Failure::invalid(
                "here moves are letters: --notation numbers is for apply and shorten",
            ));
        }
        self.read(console, Notation::read_letters)
    }

    fn read(
        &self,
        console: &Console,
        parse: impl FnOnce(Notation, &str) -> Result<Vec<Move>, MovesError>,
    ) -> Result<Vec<Move>, Failure> {
        let text = moves_text(&self.words.join(" ".as_ref()), console)?;
        parse(self.style.notation(), &text).map_err(moves_failure)
    }
}

impl GivenOnBoard {
    /// The puzzle, and moves that are legal on it. The goal matters only in that a board with repeated
    /// labels cannot be read without one.
    fn read(&self, target: &Target, console: &Console) -> Result<(Puzzle, Vec<Move>), Failure> {
        let goals = target.goals(size_of(&self.board, &self.reading, console), console)?;
        let puzzle = one_puzzle(&self.board, &self.reading, &goals, console)
            .map_err(Failure::invalid)?
            .puzzle;
        let moves = self
            .given
            .read(console, |notation, text| notation.read_for(self.metric(), &puzzle, text))?;
        Ok((puzzle, moves))
    }

    fn metric(&self) -> Metric {
        self.counting.metric()
    }
}

impl Rewrite {
    fn run(&self, change: fn(&[Move]) -> Vec<Move>, console: &Console) -> Result<String, Failure> {
        let moves = change(&self.given.read_letters(console)?);
        Ok(self.counts.letters(self.given.style.notation(), &moves))
    }
}

impl Apply {
    fn run(&self, console: &Console) -> Result<String, Failure> {
        let (mut puzzle, moves) = self.on_board.read(&self.target, console)?;
        puzzle.play(&moves).map_err(Failure::invalid)?;
        Ok(puzzle.to_string())
    }
}

impl Shorten {
    fn run(&self, solver: &Solver, console: &Console) -> Result<String, Failure> {
        let (puzzle, moves) =
            console.exit_on_interrupt(|| self.on_board.read(&self.effort.target, console))?;
        let options = self.effort.options(console).metric(self.on_board.metric());
        let moves = solver.shorten(&puzzle, &moves, &options).map_err(Failure::invalid)?;
        match self.on_board.given.style.notation() {
            Notation::Numbers => {
                written(Notation::Numbers, &puzzle, &moves).map_err(Failure::invalid)
            }
            notation => Ok(self.counts.letters(notation, &moves)),
        }
    }
}

impl Rebuild {
    fn run(&self, console: &Console) -> Result<String, Failure> {
        let (solved, notation) =
            (solved_puzzle(self.size, &self.target, console)?, self.given.style.notation());
        let solution = self.given.read_letters(console)?;
        moves::rebuild(&solved, &solution).map(|start| start.to_string()).map_err(|illegal| {
            let other = if notation == Notation::Gap { Notation::Tile } else { Notation::Gap };
            let turned = Vec::from_iter(solution.iter().map(|slide| slide.opposite()));
            let advice = match moves::rebuild(&solved, &turned) {
                Ok(_) => format!("they do with --notation {other}"),
                Err(_) => "check --size and --goal".into(),
            };
            let (size, slide) = (solved.size(), illegal.index + 1);
            Failure::invalid(format_args!(
                "these moves solve no {size} board, as slide {slide} would not fit on it: {advice}"
            ))
        })
    }
}

pub fn moves_failure(error: MovesError) -> Failure {
    let (line, column, cause) = (error.line(), error.column(), moves_cause(&error));
    Failure::invalid(format_args!("moves, line {line}, column {column}: {cause}"))
}
