//! An answer for people, streamed out.

use std::borrow::Cow;
use std::io::{self, Write};

use taquin::{Answer, Board, Metric, Move, Notation, Puzzle, StepKind};

use super::{Reply, Solving};
use crate::commands::check;
use crate::console::Console;
use crate::input::Item;
use crate::teaching::{board_under, write_step};
use crate::text::{
    FAINT, GOOD, OPEN, WIDTH, by_method, count, fits_screen, legend, picture, picture_with_goal,
    verdict, wrap, written,
};

/// A solution can have tens of millions of letters, so they are written this many at a time.
const LETTERS_AT_ONCE: usize = 4096;

/// A board of up to this many cells is shown after each step of the method, and a larger one after
/// each row.
const CELLS_SHOWN_AT_EACH_STEP: usize = 100;

pub fn write<'a>(
    solving: &Solving,
    item: &Item,
    reply: &'a Reply,
    console: &Console,
    out: &mut dyn Write,
) -> io::Result<Cow<'a, Answer>> {
    match reply {
        Reply::Ready(answer) if answer.steps().is_empty() => {
            whole(solving, item, answer, console, out).map(|()| Cow::Borrowed(answer))
        }
        _ => steps(solving, item, reply, console, out),
    }
}

fn whole(
    solving: &Solving,
    item: &Item,
    answer: &Answer,
    console: &Console,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (board, notation) = (&item.puzzle, solving.args.moves.notation());
    if !answer.is_solvable() {
        return writeln!(out, "{}", check::Decision::new(board).text(item, console));
    }
    let style = if answer.is_shortest() { GOOD } else { OPEN };
    writeln!(
        out,
        "{}\n{}",
        picture_with_goal(board, item.has_own_goal),
        console.paint(style, wrap(&verdict(answer), WIDTH))
    )?;
    let heading = |text: &str| console.paint(FAINT, text);
    match answer.moves() {
        None | Some([]) => Ok(()),
        Some(_) if solving.args.all && answer.is_shortest() => {
            let extent = match answer.limit() {
                _ if answer.is_complete() => "and there is no other".into(),
                Some(limit) => format!("and there may be more: {limit}"),
                None => "and there are more: raise --max-solutions".into(),
            };
            writeln!(
                out,
                "{} ({}), {extent}",
                count(answer.solutions().len(), "shortest solution"),
                legend(notation)
            )?;
            let line = |moves| match notation {
                Notation::Numbers => written(notation, board, moves),
                _ => Ok(solving.args.counts.letters(notation, moves)),
            };
            answer.solutions().try_for_each(|moves| writeln!(out, "{}", line(moves)?))
        }
        Some(moves) => {
            if notation != Notation::Numbers {
                let title = heading(&format!("Moves ({}):", legend(notation)));
                writeln!(out, "{title}")?;
                match solving.args.counts.counts {
                    true => writeln!(out, "{}", notation.letters_with_counts(moves))?,
                    false => letters(moves, (notation, answer.metric()), out)?,
                }
            }
            writeln!(out, "{}", heading("Tiles to push:"))?;
            tiles(board, moves, answer.metric(), out)
        }
    }
}

/// Multi-tile moves stand apart.
fn letters(
    moves: &[Move],
    (notation, metric): (Notation, Metric),
    out: &mut dyn Write,
) -> io::Result<()> {
    if metric == Metric::Single {
        for slides in moves.chunks(LETTERS_AT_ONCE) {
            out.write_all(notation.letters(slides).as_bytes())?;
        }
        return writeln!(out);
    }
    for (index, slides) in metric.split(moves).enumerate() {
        write!(out, "{}{}", if index == 0 { "" } else { " " }, notation.letters(slides))?;
    }
    writeln!(out)
}

/// A run is pushed by its last tile.
fn tiles(puzzle: &Puzzle, moves: &[Move], metric: Metric, out: &mut dyn Write) -> io::Result<()> {
    let mut used = 0;
    let mut board = puzzle.board().clone();
    let mut each = moves.iter().filter_map(|&slide| board.slide(slide));
    for tile in metric.split(moves).filter_map(|run| each.nth(run.len() - 1)) {
        let tile = puzzle.label(tile).to_string();
        let width = tile.chars().count();
        let space = if used == 0 {
            ""
        } else if used + 1 + width > WIDTH {
            "\n"
        } else {
            " "
        };
        used = if space == " " { used + 1 + width } else { width };
        write!(out, "{space}{tile}")?;
    }
    writeln!(out)
}

fn preface(notation: Notation) -> String {
    let letters = format!(" Letters are {}.", legend(notation));
    format!(
        "A tile's home is its cell in the finished puzzle. Once a step has put it there, it never \
         moves again. Push the tiles that are listed, and check your board against each picture.{} \
         If you follow the words with other slides, ask again from your own board after each step.",
        if notation == Notation::Numbers { "" } else { &letters }
    )
}

/// The board that the method aims for first, unless that is the goal itself.
fn corner_goal(goal: Board) -> Option<Board> {
    let mut board = goal.clone();
    for slide in [Move::Left, Move::Up] {
        while board.slide(slide).is_some() {}
    }
    (board != goal && board.size().rows().min(board.size().columns()) > 1).then_some(board)
}

fn steps<'a>(
    solving: &Solving,
    item: &Item,
    reply: &'a Reply,
    console: &Console,
    out: &mut dyn Write,
) -> io::Result<Cow<'a, Answer>> {
    let (mut board, notation, mut number) = (item.puzzle.clone(), solving.args.moves.notation(), 0);
    writeln!(
        out,
        "{}\n{}",
        picture_with_goal(&board, item.has_own_goal),
        console.paint(FAINT, wrap(&preface(notation), WIDTH))
    )?;
    if let Some(corner_goal) = board.plain_goal().cloned().and_then(corner_goal) {
        let detour = "Your goal's gap is not last. So the steps first lead to this board, and then \
                      the gap walks to its place:";
        writeln!(out, "\n{}\n{}", wrap(detour, WIDTH), picture(board.labelled(&corner_goal)))?;
    }
    let answer = solving.each_step(item, reply, |step| {
        number += 1;
        let label = format!("{number}. ");
        writeln!(out)?;
        write_step(&label, step, &mut board, notation, console, out)?;
        let is_due =
            board.size().cells() <= CELLS_SHOWN_AT_EACH_STEP || step.kind == StepKind::RowEnd;
        if is_due && fits_screen(board.size()) {
            writeln!(out, "{}", board_under(&label, &board))?;
        }
        Ok(())
    })?;
    let ending = match answer.length() {
        Some(length) => console.paint(GOOD, by_method(length, answer.metric(), number)),
        None => console.paint(OPEN, wrap(&verdict(&answer), WIDTH)),
    };
    writeln!(out, "\n{ending}")?;
    Ok(answer)
}
