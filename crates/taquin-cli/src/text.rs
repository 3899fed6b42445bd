//! Pieces of the output for people.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use taquin::{Cell, Grid, Hint, Move, MovesError, Notation, Puzzle, ReadError, Review, Size};
pub use taquin_draw::words::{by_method, count, length, unit, verdict, warning, wrap};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const OPEN: Style = AnsiColor::Yellow.on_default().bold();
pub const FAINT: Style = Style::new().dimmed();

pub const WIDTH: usize = 80;

pub fn fits_screen(size: Size) -> bool {
    size.rows().max(size.columns()) <= 32
}

/// The board in a frame, or just its size if it would fill a screen.
pub fn picture(board: impl Into<Grid>) -> String {
    let grid = board.into();
    if fits_screen(grid.size()) { frame(grid) } else { format!("A {} board", grid.size()) }
}

/// [`picture`], with the goal beside it unless that is the usual order of a plain board.
pub fn picture_with_goal(puzzle: &Puzzle, has_own_goal: bool) -> String {
    if puzzle.plain_goal().is_some() && !has_own_goal || !fits_screen(puzzle.size()) {
        return picture(puzzle);
    }
    let (start, goal) = (frame(puzzle), frame(puzzle.goal()));
    let lines = start.lines().zip(goal.lines()).enumerate();
    let between = |line| if line == puzzle.size().rows().div_ceil(2) { " → " } else { "   " };
    Vec::from_iter(lines.map(|(line, (start, goal))| format!("{start}{}{goal}", between(line))))
        .join("\n")
}

/// The characters of the longest label.
pub fn label_width(grid: &Grid) -> usize {
    grid.cells().iter().map(|cell| cell.to_string().chars().count()).max().unwrap_or(1)
}

pub fn frame(board: impl Into<Grid>) -> String {
    let board = board.into();
    let digits = label_width(&board);
    let inside = board.size().columns() * (digits + 1) + 1;
    let edge = "─".repeat(inside);
    let mut text = format!("┌{edge}┐\n");
    for row in board.rows() {
        text.push('│');
        for cell in row {
            let _ = match cell {
                Cell::Gap => write!(text, " {:>digits$}", "."),
                _ => write!(text, " {cell:>digits$}"),
            };
        }
        text += " │\n";
    }
    text + &format!("└{edge}┘")
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

/// Tables serve a size and its transpose alike.
pub fn either_way(size: Size) -> String {
    match (size.rows(), size.columns()) {
        (rows, columns) if rows == columns => size.to_string(),
        (rows, columns) => format!("{columns}x{rows} and {size}"),
    }
}

/// What the letters of a notation mean.
pub fn legend(notation: Notation) -> &'static str {
    match notation {
        Notation::Gap => "the way the gap goes",
        Notation::Numbers => "the tiles to push",
        _ => "the way each tile goes",
    }
}

/// Why some text is not a board, and the option that would help.
pub fn read_cause(error: &ReadError) -> String {
    let cause = error.message();
    let options: Vec<String> = error.sizes().iter().map(|size| format!("--size {size}")).collect();
    if error.found_goal() {
        format!("{cause}: give it with --goal")
    } else if options.is_empty() {
        cause.into()
    } else {
        format!("{cause}, or give {}", options.join(" or "))
    }
}

/// Why some text is not a list of legal moves, and the option that would help.
pub fn moves_cause(error: &MovesError) -> String {
    match error.legal_notation() {
        Some(notation) => format!("{} (--notation {notation})", error.message()),
        None => error.message().into(),
    }
}

/// Escapes control characters, so that a file's name or an argument cannot command the terminal.
pub fn printable(text: &str) -> String {
    let escape =
        |c: char| if c.is_control() && c != '\n' { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// `Slide 5 left.`, or for a run `Push 5 left, with the 2 tiles before it.`
pub fn instruction(puzzle: &Puzzle, hint: &Hint) -> Option<String> {
    let (tile, way) = (puzzle.label(hint.tile?), hint.moves.first()?.name());
    Some(match hint.moves.len() - 1 {
        0 => format!("Slide {tile} {way}."),
        others => format!("Push {tile} {way}, with the {} before it.", count(others, "tile")),
    })
}

/// Legal slides in a notation, with a puzzle's labels for its tiles.
pub fn written(notation: Notation, puzzle: &Puzzle, moves: &[Move]) -> std::io::Result<String> {
    if notation != Notation::Numbers {
        return Ok(notation.letters(moves));
    }
    let tiles = puzzle.clone().play(moves).map_err(std::io::Error::other)?;
    Ok(Vec::from_iter(tiles.into_iter().map(|tile| puzzle.label(tile).to_string())).join(" "))
}

/// `5 left`, for a move on `puzzle`.
pub fn push(puzzle: &Puzzle, slides: &[Move]) -> String {
    let tile = puzzle
        .clone()
        .play(slides)
        .ok()
        .and_then(|mut tiles| tiles.pop())
        .map(|tile| puzzle.label(tile));
    tile.zip(slides.first()).map_or("stop".into(), |(tile, way)| format!("{tile} {}", way.name()))
}

/// The shortest length, or what is known in its place.
pub fn comparison(review: &Review) -> String {
    match (review.shortest_length, review.best_length) {
        (Some(shortest), _) => format!("Shortest possible: {shortest}."),
        (None, Some(best)) => format!("Best found by the solver: {best}, not proven shortest."),
        (None, None) if review.limit.is_some() => {
            "The solver has no solution to compare with.".into()
        }
        (None, None) => "This board is impossible: `taquin check` says why.".into(),
    }
}

/// A large number, to two or three digits.
pub fn rounded(number: f64) -> String {
    let units = [(1e12, " T"), (1e9, " G"), (1e6, " M"), (1e3, " k")];
    let (unit, name) = units.into_iter().find(|&(unit, _)| number >= unit).unwrap_or((1.0, ""));
    format!("{:.*}{name}", usize::from(number < 10.0 * unit && unit > 1.0), number / unit)
}

/// An estimate of a time.
pub fn roughly(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    let units = [(YEAR, "year"), (86_400.0, "day"), (3_600.0, "hour"), (60.0, "minute")];
    let (unit, name) =
        units.into_iter().find(|&(unit, _)| seconds >= 2.0 * unit).unwrap_or((1.0, "second"));
    if seconds < 1_000.0 * YEAR {
        format!("about {}", count((seconds / unit).ceil() as usize, name))
    } else {
        "ages".into()
    }
}
