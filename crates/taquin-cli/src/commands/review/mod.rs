//! `taquin review`

mod answers;
mod grades;
mod paths;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::Args;
use taquin::study::Submission;
use taquin::{Metric, Move, MovesError, Options, Puzzle, Report, Solver};

use self::answers::{AnswerReader, Form};
use crate::args::{Counting, Effort, Format, Moves, Output};
use crate::console::Console;
use crate::input::{ReadOptions, all_puzzles, moves_text, size_of};
use crate::json;
use crate::status::{Failure, Outcome, Status};
use crate::teaching::splits;
use crate::text::{
    BAD, FAINT, GOOD, OPEN, WIDTH, comparison, count, legend, length, moves_cause, picture, push,
    unit, wrap,
};

#[derive(Args)]
pub struct Review {
    /// The board at the start, typed out or in a file; or a file of boards
    board: OsString,
    /// The moves, such as "LLU", "l2 u" or "1 2 3"; or a file, or - for standard input. For a file of
    /// boards, a file of answers
    #[arg(value_name = "MOVES", required = true)]
    played: Vec<OsString>,
    #[command(flatten)]
    reading: ReadOptions,
    /// What the answers to a batch are [default: as they look]
    #[arg(long, value_enum, value_name = "FORM")]
    answers: Option<Form>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    output: Output,
}

/// What was played, and how it fares.
struct Finding<'a> {
    board: &'a Puzzle,
    /// As far as they are legal.
    moves: &'a [Move],
    illegal: Option<&'a MovesError>,
    review: taquin::Review,
}

impl Review {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        let goals =
            self.effort.target.goals(size_of(&self.board, &self.reading, console), console)?;
        let items =
            all_puzzles(&self.board, &self.reading, &goals, console).map_err(Failure::invalid)?;
        let boards = &Vec::from_iter(items.into_iter().map(|item| item.puzzle));
        let options = self.effort.options(console).metric(self.counting.metric());
        let text = &moves_text(&self.played.join(" ".as_ref()), console)?;
        let reader = AnswerReader { boards, notation: self.moves.notation(), form: self.answers };
        // Most texts of moves are settled here, and a long one is not read twice.
        let is_letters = text.trim().bytes().all(|byte| b"UDLRudlr \r\n".contains(&byte));
        if boards.len() == 1 && self.answers.is_none() && is_letters {
            return self.review_one(&boards[0], text, &options, solver, console);
        }
        let answers = reader.read(text);
        // For a single board, moves get the full review. A number is a tile if it is typed, or can move.
        let is_other_form = || match answers.as_deref() {
            Ok([Submission::Moves(..)]) if !text.trim_start().starts_with('{') => false,
            Err(_) => false,
            Ok(_) => {
                self.moves.notation().read_for(self.counting.metric(), &boards[0], text).is_err_and(
                    |error| {
                        error.legal_part().is_none_or(|legal| legal.is_empty())
                            || text.lines().count() > 1
                    },
                )
            }
        };
        let is_typed_number = self.played.len() == 1
            && self.played[0].to_str().is_some_and(|text| text.parse::<u64>().is_ok());
        if boards.len() == 1 && self.answers.is_none() && (is_typed_number || !is_other_form()) {
            return self.review_one(&boards[0], text, &options, solver, console);
        }
        let answers =
            answers.map_err(|cause| Failure::invalid(format_args!("answers, {cause}")))?;
        grades::run(boards.iter().zip(answers), self.output.format, options, solver, console)
    }

    fn review_one(
        &self,
        board: &Puzzle,
        text: &str,
        options: &Options,
        solver: &Solver,
        console: &Console,
    ) -> Outcome {
        let read = self.moves.notation().read_for(self.counting.metric(), board, text);
        let moves = match &read {
            Ok(moves) => moves,
            Err(error) => error
                .legal_part()
                .ok_or_else(|| Failure::invalid(format_args!("moves, {error}")))?,
        };
        let review = solver.review_puzzle(board, moves, options).map_err(Failure::invalid)?;
        let finding = Finding { board, moves, illegal: read.as_ref().err(), review };
        let solved = finding.review.solved && finding.illegal.is_none();
        console.stream(|out| match self.output.format {
            Format::Text => self.text(&finding, console, out),
            Format::Length if solved => writeln!(out, "{}", finding.review.length),
            Format::Length => writeln!(out, "-1"),
            Format::Json => {
                let report = Report::new(&finding.review, self.moves.notation());
                let illegal =
                    finding.illegal.and_then(|e| Some((e.illegal_move()?, moves_cause(e))));
                json::write(&report.with_illegal_move(illegal), out)
            }
        })?;
        Ok(Status::of(solved, finding.review.limit))
    }

    fn text(
        &self,
        Finding { board, moves, illegal, review }: &Finding,
        console: &Console,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let metric = self.counting.metric();
        let (slides, unit) = (length(review.length, metric), unit(metric));
        let verdict = match illegal {
            Some(error) => {
                console.paint(BAD, wrap(&format!("Not solved: {}.", moves_cause(error)), WIDTH))
            }
            None if review.solved => console.paint(GOOD, format_args!("Solved in {slides}.")),
            None => console.paint(OPEN, format_args!("Legal, but not solved after {slides}.")),
        };
        writeln!(out, "{}\n{verdict}\n{}", picture(*board), comparison(review))?;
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
            let (mut board, mut made) = ((*board).clone(), 0);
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
