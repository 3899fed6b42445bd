//! Searches, for the worker, and what the page may ask about them.

use std::cell::Cell;

use serde::Serialize;
use taquin::{Event, Metric, Mode, Options, Size};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::data::{self, Board, Result};
use crate::reports::{Answer, Hint, to_js};

/// The library's budget. With the module, the allocator's waste and the page, a tab stays under 200 MB.
pub const MEMORY: u64 = 140_000_000;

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

/// Whether shortest solutions take only moments at this size.
#[wasm_bindgen(js_name = canProve)]
pub fn can_prove(rows: usize, columns: usize) -> Result<bool> {
    Ok(taquin::Solver::can_prove(Size::new(rows, columns)?, Metric::Single))
}

/// Checks that some text is the name of a mode.
#[wasm_bindgen(js_name = readMode, unchecked_return_type = "Mode")]
pub fn read_mode(text: &str) -> Result<String> {
    Ok(text.parse::<Mode>()?.name().into())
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

    #[wasm_bindgen(unchecked_return_type = "Answer")]
    pub fn solve(
        &self,
        board: Ts<Board>,
        goal: Ts<Board>,
        #[wasm_bindgen(unchecked_param_type = "Mode")] mode: &str,
    ) -> Result<JsValue> {
        let options = towards(&goal)?.mode(mode.parse()?);
        to_js(&Answer::new(&self.begin().solve(&data::board(&board)?, &options)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Hint")]
    pub fn hint(&self, board: Ts<Board>, goal: Ts<Board>) -> Result<JsValue> {
        to_js(&Hint::new(&self.begin().hint(&data::board(&board)?, &towards(&goal)?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Review")]
    pub fn review(&self, board: Ts<Board>, goal: Ts<Board>, moves: &str) -> Result<JsValue> {
        let board = data::board(&board)?;
        to_js(&self.begin().review(&board, &data::moves(&board, moves)?, &towards(&goal)?)?)
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
impl Solver {
    /// The answer names tiles by their numbers, and the words of its steps name them by label.
    #[wasm_bindgen(js_name = solvePuzzle, unchecked_return_type = "Answer")]
    pub fn solve_puzzle(
        &self,
        start: Ts<crate::puzzle::Grid>,
        goal: Ts<crate::puzzle::Grid>,
        #[wasm_bindgen(unchecked_param_type = "Mode")] mode: &str,
    ) -> Result<JsValue> {
        let (puzzle, mode) = (crate::puzzle::puzzle(&start, &goal)?, mode.parse()?);
        to_js(&Answer::new(&self.begin().solve_puzzle(&puzzle, &Options::new().mode(mode))?))
    }
}

fn towards(goal: &Ts<Board>) -> Result<Options> {
    Ok(Options::new().goal(data::goal(goal)?))
}

impl Solver {
    fn begin(&self) -> &taquin::Solver {
        keep_quiet();
        &self.0
    }
}
