//! Grades a batch of answers, with a line for each.

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

use itertools::Itertools;
use taquin::study::{Grade, Mark, Submission};
use taquin::{Notation, Options, Puzzle, Report, Solver};

use crate::args::Format;
use crate::console::Console;
use crate::json;
use crate::status::{Failure, Outcome, Status};
use crate::text::{BAD, GOOD, OPEN, count};

pub fn run<'a>(
    answers: impl Iterator<Item = (&'a Puzzle, Submission)> + Send,
    format: Format,
    options: Options,
    solver: &Solver,
    console: &Console,
) -> Outcome {
    let stop = console.stop().child();
    let options = options.stop(&stop);
    let (mut marks, mut worst, mut failure) = (Vec::new(), Status::Done, None);
    let work = |(board, submission)| (board, solver.grade(board, &submission, &options));
    solver.batch(answers, &stop, work, |(board, grade)| {
        let number = marks.len() + 1;
        let grade =
            grade.map_err(|error| Failure::invalid(format_args!("board {number}: {error}")));
        let printed = grade.and_then(|grade| {
            marks.push(grade.mark);
            worst = worst.max(Status::of(!grade.mark.is_fault(), grade.limit));
            console.stream(|out| write(number, board, &grade, format, console, out))
        });
        console.count_result();
        failure = printed.err();
        if failure.is_none() {
            return Continue(());
        }
        stop.stop();
        Break(())
    });
    failure.map_or(Ok(()), Err)?;
    if format == Format::Text && !marks.is_empty() {
        let counts = marks.iter().counts();
        let mut each =
            marks.iter().unique().map(|mark| format!("{} {}", counts[mark], words(*mark)));
        console.print(format_args!("\n{}: {}.", count(marks.len(), "answer"), each.join(", ")))?;
    }
    Ok(worst)
}

fn words(mark: Mark) -> String {
    mark.name().replace('-', " ")
}

fn write(
    number: usize,
    board: &Puzzle,
    grade: &Grade,
    format: Format,
    console: &Console,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::Text => {
            let style = match grade.mark {
                Mark::Right => GOOD,
                Mark::Unproven => OPEN,
                _ => BAD,
            };
            let mark = console.paint(style, format_args!("{:9}", words(grade.mark)));
            let place =
                if grade.mark.is_fault() { format!(" (board {board})") } else { String::new() };
            writeln!(out, "{number:4}  {mark}  {}{place}", grade.reason)
        }
        Format::Length => match grade.length {
            Some(length) if grade.solved || !grade.mark.is_fault() => writeln!(out, "{length}"),
            _ => writeln!(out, "-1"),
        },
        Format::Json => json::write_about(board, Report::new(grade, Notation::Tile), out),
    }
}
