//! The textbook searches, with exact counts of their work, and checks for a solver of your own.
//!
//! These are for study: [`Solver::solve`](crate::Solver::solve) is far faster. They count slides,
//! and take any size and goal.
//!
//! ```
//! use taquin::study::{Algorithm, Heuristic, Search};
//! use taquin::{Options, Solver};
//!
//! let (solver, board) = (Solver::new(), "8 6 7/2 5 4/3 0 1".parse()?);
//! let blind = solver.search(&board, &Search::new(Algorithm::Bfs), &Options::new())?;
//! let search = Search::new(Algorithm::AStar).heuristic(Heuristic::LinearConflict);
//! let informed = solver.search(&board, &search, &Options::new())?;
//! assert_eq!((blind.length(), informed.length()), (Some(31), Some(31)));
//! assert!(informed.expanded * 10 < blind.expanded);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The algorithms follow the figures of Russell and Norvig's *Artificial Intelligence: A Modern
//! Approach*. [`SearchResult`] defines the counts, and [`Algorithm`] how ties are broken.

// To read the algorithms, start with `breadth_first`, `best_first` and `depth_first`. They work on
// a `problem`, which generates successors and keeps the counts and limits.
mod actions;
mod analysis;
mod best_first;
mod breadth_first;
mod depth_first;
mod error;
mod grade;
mod heuristics;
mod problem;
mod reached;
mod result;
mod search;
mod tree;

pub use analysis::Analysis;
pub use error::StudyError;
pub use grade::{Grade, Mark, Submission};
pub use heuristics::Heuristic;
pub use result::SearchResult;
pub use search::{Algorithm, Search};
pub use tree::TreeNode;
