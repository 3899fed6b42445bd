//! `taquin learn`

use std::io::{self, Write};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use taquin::{Board, Drill, Goal, Lesson, Notation, Puzzle, Target};

use crate::console::Console;
use crate::status::{Outcome, Status};
use crate::teaching::{board_under, labelled, write_step};
use crate::text::{FAINT, GOOD, WIDTH, count, frame, wrap};

#[derive(Args)]
pub struct Learn {
    /// The lesson to read. Without one, they are listed
    #[arg(value_parser = PossibleValuesParser::new(Lesson::NAMES).try_map(|name| name.parse::<Lesson>()))]
    lesson: Option<Lesson>,
    /// Add the proof, where the lesson has one
    #[arg(long, requires = "lesson")]
    why: bool,
}

impl Learn {
    pub fn run(&self, console: &Console) -> Outcome {
        console.stream(|out| match self.lesson {
            Some(lesson) => self.teach(lesson, console, out),
            None => list(out),
        })?;
        Ok(Status::Done)
    }

    fn teach(&self, lesson: Lesson, console: &Console, out: &mut dyn Write) -> io::Result<()> {
        let title = console.paint(GOOD, lesson.title());
        writeln!(out, "{title}\n\n{}\n", wrap(lesson.introduction(), WIDTH))?;
        for (instruction, number) in lesson.instructions().iter().zip(1..) {
            writeln!(out, "{}", labelled(&format!("{number}. "), instruction))?;
        }
        writeln!(out, "\n{}", wrap(lesson.afterword(), WIDTH))?;
        for Drill { board, step, .. } in lesson.examples() {
            let mut board =
                Puzzle::of_board(board, &Target::default()).map_err(io::Error::other)?;
            writeln!(out, "\nAn example:\n{}", board_under("  ", &board))?;
            write_step("  ", &step, &mut board, Notation::Numbers, console, out)?;
            writeln!(out, "{}", board_under("  ", &board))?;
        }
        for board in lesson.boards() {
            writeln!(out, "\n{}", frame(&board))?;
            if lesson == Lesson::Parity {
                count_pairs(&board, out)?;
            }
        }
        match lesson.why() {
            Some(why) if self.why => writeln!(out, "\n{}", wrap(why, WIDTH))?,
            Some(_) => writeln!(out, "\nWhy it works: taquin learn {lesson} --why")?,
            None => {}
        }
        let next = Lesson::ALL.iter().skip_while(|&&other| other != lesson).nth(1);
        let command = next.map_or("play".into(), |next| format!("learn {next}"));
        writeln!(out, "\n{}", console.paint(FAINT, format_args!("Next: taquin {command}")))
    }
}

fn list(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "One method solves every size. Read its lessons in this order:\n")?;
    let mut lessons = Lesson::ALL.iter();
    lessons.try_for_each(|each| writeln!(out, "  taquin learn {:13}{}", each.name(), each.title()))
}

/// Works through the count, a tile at a time.
fn count_pairs(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    let tiles = Vec::from_iter(board.cells().iter().filter(|&&tile| tile != 0));
    for (index, tile) in tiles.iter().enumerate() {
        let smaller = tiles[index..].iter().filter(|&later| later < tile);
        let smaller = Vec::from_iter(smaller.map(ToString::to_string));
        if !smaller.is_empty() {
            let pairs = count(smaller.len(), "pair");
            writeln!(out, "{tile} comes before {}: {pairs}.", smaller.join(" and "))?;
        }
    }
    writeln!(out, "{}", wrap(&board.check(&Goal::Last).map_err(io::Error::other)?.count, WIDTH))
}
