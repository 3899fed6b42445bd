//! Searches, for the worker.

use std::cell::Cell;

use serde::Serialize;
use taquin::Event;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::data::{self, Board, Hint, Mode, Result, Step};

/// The library's budget. With the module, the allocator's waste and the page, a tab stays under 200 MB.
const MEMORY: u64 = 140_000_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// A worker that is busy searching can still send.
    #[wasm_bindgen(js_name = postMessage, catch)]
    fn post(progress: Ts<Progress>) -> std::result::Result<(), JsValue>;
}

#[derive(Serialize, Tsify)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Progress {
    Searching { lower_bound: usize, nodes: f64, seconds_left: Option<f64> },
    Building { done: f64 },
}

thread_local! {
    static QUIET_UNTIL: Cell<f64> = const { Cell::new(0.0) };
}

/// Drawing progress would slow a short search, and more of it cannot be read.
fn keep_quiet() {
    QUIET_UNTIL.set(now() + 400.0);
}

fn report(event: &Event) {
    if now() < QUIET_UNTIL.get() {
        return;
    }
    keep_quiet();
    let progress = match *event {
        Event::Searching { lower_bound, nodes, seconds_left, .. } => {
            Progress::Searching { lower_bound, nodes: nodes as f64, seconds_left }
        }
        Event::Building { done, .. } => Progress::Building { done },
        _ => return,
    };
    let _ = progress.into_ts().map(post);
}

#[derive(Serialize, Tsify)]
pub struct Answer {
    moves: Option<String>,
    shortest: bool,
    lower_bound: Option<usize>,
    steps: Vec<Step>,
}

#[derive(Serialize, Tsify)]
pub struct Review {
    distances: Option<Vec<usize>>,
    wasted: Vec<WastedMove>,
}

#[derive(Serialize, Tsify)]
pub struct WastedMove {
    index: usize,
    better: Option<char>,
}

/// Posts a `Progress` now and then, so it belongs in a worker.
#[wasm_bindgen]
pub struct Solver(taquin::Solver);

#[wasm_bindgen]
impl Solver {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(taquin::Solver::new().with_memory(MEMORY).on_event(report))
    }

    pub fn solve(&self, board: Ts<Board>, goal: Ts<Board>, mode: Ts<Mode>) -> Result<Ts<Answer>> {
        let board = data::board(&board)?;
        let answer =
            self.begin().solve(&board, &data::options(data::goal(&goal)?, mode.to_rust()?))?;
        let answer = Answer {
            moves: answer.moves().map(data::letters),
            shortest: answer.is_shortest(),
            lower_bound: answer.lower_bound(),
            steps: answer.steps().iter().map(|step| Step::new(step, board.size())).collect(),
        };
        Ok(answer.into_ts()?)
    }

    pub fn hint(&self, board: Ts<Board>, goal: Ts<Board>) -> Result<Ts<Hint>> {
        let options = data::options(data::goal(&goal)?, Mode::Auto);
        Ok(Hint::from(&self.begin().hint(&data::board(&board)?, &options)?).into_ts()?)
    }

    pub fn review(&self, board: Ts<Board>, goal: Ts<Board>, moves: &str) -> Result<Ts<Review>> {
        let (board, options) =
            (data::board(&board)?, data::options(data::goal(&goal)?, Mode::Auto));
        let review = self.begin().review(&board, &data::moves(&board, moves)?, &options)?;
        let mistake = |mistake: &taquin::WastedMove| WastedMove {
            index: mistake.index,
            better: mistake.better.first().map(|slide| slide.letter()),
        };
        let wasted = review.wasted.iter().map(mistake).collect();
        Ok(Review { distances: review.distances, wasted }.into_ts()?)
    }
}

impl Solver {
    fn begin(&self) -> &taquin::Solver {
        keep_quiet();
        &self.0
    }
}
