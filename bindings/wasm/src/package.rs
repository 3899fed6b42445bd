//! The calls of the JavaScript package. Results have exactly the fields of the command's JSON.

use std::fmt::Display;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use taquin::{Cell, Grid, Metric, Mode, Notation, Options, Puzzle, Reader, Report, Size, Target};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::data::Result;
use crate::solver::MEMORY;

thread_local! {
    /// It keeps its tables from one call to the next. Unlike the page's, it posts no progress, so it
    /// can run on any thread.
    static SOLVER: taquin::Solver = taquin::Solver::new().with_memory(MEMORY);
}

/// Text for the lenient reader, or rows whose cells are taken literally.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Written {
    Text(String),
    Rows(Vec<Vec<String>>),
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Played {
    Text(String),
    Tiles(Vec<String>),
}

/// The package has checked each of these and filled in the defaults.
#[derive(Deserialize, Tsify)]
pub struct Settings {
    goal: Written,
    #[tsify(type = "string")]
    mode: Mode,
    #[tsify(type = "string")]
    metric: Metric,
    #[tsify(type = "string")]
    notation: Notation,
    seconds: Option<f64>,
    nodes: Option<u64>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    Length { board: Written },
    Solve { board: Written, settings: Settings },
    Check { board: Written, settings: Settings },
    Hint { board: Written, settings: Settings },
    Review { board: Written, moves: Played, settings: Settings },
    Scramble { size: String, seed: String, distance: Option<usize>, settings: Settings },
}

#[wasm_bindgen(unchecked_return_type = "unknown")]
pub fn ask(question: Ts<Question>) -> Result<JsValue> {
    let question = question.to_rust()?;
    SOLVER.with(|solver| match question {
        Question::Length { board } => length(solver, &board),
        Question::Solve { board, settings } => solve(solver, &board, &settings),
        Question::Check { board, settings } => check(&board, &settings),
        Question::Hint { board, settings } => hint(solver, &board, &settings),
        Question::Review { board, moves, settings } => review(solver, &board, &moves, &settings),
        Question::Scramble { size, seed, distance, settings } => {
            scramble(solver, size.parse().map_err(about("size"))?, &seed, distance, &settings)
        }
    })
}

fn length(solver: &taquin::Solver, board: &Written) -> Result<JsValue> {
    let board = match board {
        Written::Text(text) => Reader::new(text.as_bytes()).only().map_err(about("board"))?,
        Written::Rows(rows) => {
            let rows = cells("board", rows, "a tile's number", |text| text.parse::<i64>().ok())?;
            taquin::Board::from_rows(&rows).map_err(about("board"))?
        }
    };
    let length = solver.shortest_length(&board, &Options::new())?;
    to_json(&length.map_or(-1, |length| length as i64))
}

fn solve(solver: &taquin::Solver, board: &Written, settings: &Settings) -> Result<JsValue> {
    let start = Start::read(board, settings)?;
    let answer = solver.solve_puzzle(&start.puzzle, &settings.options())?;
    let report = Report::new(&answer, settings.notation).with_labels(&start.puzzle);
    start.to_json_with(report.with_steps(settings.mode == Mode::Human))
}

fn check(board: &Written, settings: &Settings) -> Result<JsValue> {
    let start = Start::read(board, settings)?;
    match start.puzzle.plain_goal().filter(|_| start.puzzle.is_numbered()) {
        Some(goal) => start.to_json_with(start.puzzle.board().check(&goal.clone().into())?),
        None => start.to_json_with(start.puzzle.check()),
    }
}

fn hint(solver: &taquin::Solver, board: &Written, settings: &Settings) -> Result<JsValue> {
    let start = Start::read(board, settings)?;
    let hint = solver.hint_puzzle(&start.puzzle, &settings.options())?;
    start.to_json_with(Report::new(&hint, settings.notation).with_labels(&start.puzzle))
}

fn review(
    solver: &taquin::Solver,
    board: &Written,
    moves: &Played,
    settings: &Settings,
) -> Result<JsValue> {
    let puzzle = Start::read(board, settings)?.puzzle;
    let read = match moves {
        Played::Text(text) => settings.notation.read_for(settings.metric, &puzzle, text),
        Played::Tiles(tiles) => {
            let text = &tiles.join(" ");
            settings.notation.for_list(&puzzle, text).read_for(settings.metric, &puzzle, text)
        }
    };
    let legal = match &read {
        Ok(moves) => moves,
        Err(error) => error.legal_part().ok_or_else(|| about("moves")(error))?,
    };
    let review = solver.review_puzzle(&puzzle, legal, &settings.options())?;
    let illegal = read.as_ref().err().and_then(|error| {
        let advice = error.legal_notation().map(|name| format!(" (notation: '{name}')"));
        Some((error.illegal_move()?, format!("{}{}", error.message(), advice.unwrap_or_default())))
    });
    to_json(&Report::new(&review, settings.notation).with_illegal_move(illegal))
}

fn scramble(
    solver: &taquin::Solver,
    size: Size,
    seed: &str,
    distance: Option<usize>,
    settings: &Settings,
) -> Result<JsValue> {
    let solved = Puzzle::solved(size, &settings.target()?).map_err(about("goal"))?;
    let mut scrambler = solver.puzzle_scrambler(&solved, seed.parse()?, &settings.options());
    if let Some(distance) = distance {
        scrambler = scrambler.distance(distance).metric(settings.metric);
    }
    to_json(&scrambler.draw()?.start())
}

impl Settings {
    /// All but the goal, which belongs to the puzzle.
    fn options(&self) -> Options {
        let mut options = Options::new().mode(self.mode).metric(self.metric);
        if let Some(seconds) = self.seconds {
            options =
                options.time_limit(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        self.nodes.into_iter().fold(options, Options::node_limit)
    }

    fn target(&self) -> Result<Target> {
        match &self.goal {
            Written::Rows(rows) => grid("goal", rows).map(Target::from),
            Written::Text(text) => Target::named(text)
                .map_or_else(|| Reader::new(text.as_bytes()).target(), Ok)
                .map_err(about("goal is neither a goal's name nor a board")),
        }
    }
}

/// A puzzle as the caller gave it.
struct Start {
    puzzle: Puzzle,
    /// Whether its text had a goal, which comes before that of the settings.
    has_own_goal: bool,
}

impl Start {
    fn read(board: &Written, settings: &Settings) -> Result<Self> {
        let goal = settings.target()?;
        let (puzzle, has_own_goal) = match board {
            Written::Rows(rows) => {
                (Puzzle::new(&grid("board", rows)?, &goal).map_err(about("board"))?, false)
            }
            Written::Text(text) => {
                let entry = Reader::new(text.as_bytes()).puzzles(goal).only();
                entry.map(|entry| (entry.puzzle, entry.has_own_goal)).map_err(about("board"))?
            }
        };
        Ok(Self { puzzle, has_own_goal })
    }

    /// Puts the board in front of a result's fields, as the command does.
    fn to_json_with(&self, result: impl Serialize) -> Result<JsValue> {
        #[derive(Serialize)]
        struct Fields<T> {
            board: Grid,
            #[serde(skip_serializing_if = "Option::is_none")]
            goal: Option<Grid>,
            #[serde(flatten)]
            result: T,
        }
        let goal = self.has_own_goal.then(|| self.puzzle.goal());
        to_json(&Fields { board: self.puzzle.start(), goal, result })
    }
}

fn grid(argument: &str, rows: &[Vec<String>]) -> Result<Grid> {
    let expected = "a number from 0, a word of up to 24 letters and digits, = or ?";
    Grid::from_rows(&cells(argument, rows, expected, Cell::new)?).map_err(about(argument))
}

/// Parses every cell, or names the first that is not what was `expected`.
fn cells<T>(
    argument: &str,
    rows: &[Vec<String>],
    expected: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Vec<Vec<T>>> {
    let cell = |y: usize, x: usize, text: &String| {
        parse(text).ok_or_else(|| {
            about(argument)(format!("row {y}, column {x}: {text:?} is not {expected}"))
        })
    };
    let row = |(y, row): (_, &Vec<_>)| (1..).zip(row).map(|(x, text)| cell(y, x, text)).collect();
    (1..).zip(rows).map(row).collect()
}

/// Makes errors that name the argument at fault.
fn about<E: Display>(argument: &str) -> impl Fn(E) -> JsError {
    move |error| JsError::new(&format!("{argument}: {error}"))
}

/// The value that `JSON.parse` would make of the command's output.
fn to_json(value: &impl Serialize) -> Result<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}
