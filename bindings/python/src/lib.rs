//! `taquin._core`. It checks arguments and calls the library; the Python beside it gives the results
//! their classes and talks to executors. `_core.pyi` has its types.

mod batch;
mod board;
mod engine;
mod image;
mod moves;
mod options;
mod proof;
mod puzzle;
mod questions;
mod step;
mod study;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        batch::Batch,
        board::Board,
        engine::{after_fork, set_memory},
        image::read_image,
        moves::{
            apply_moves, invert_moves, moves_with_counts, rebuild_scramble, shorten_moves,
            simplify_moves,
        },
        options::Options,
        proof::{run_piece, solve_on},
        puzzle::Puzzle,
        questions::{
            boards_at, build_tables, census, check, draw, goal_board, hint, lessons, lower_bound,
            review, scramble, sliding_puzzle, solve,
        },
        step::step,
        study::{analyze, estimate, grade, search},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
