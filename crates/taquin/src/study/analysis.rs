//! A board's true distance, and all the slides that lower it.

use crate::answer::SolveError;
use crate::board::{Board, Metric, Move};
use crate::limits::Limit;
use crate::solver::{Mode, Options, Request, Solver};

/// The result of [`Solver::analyze`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Whether the board can reach the goal.
    pub solvable: bool,
    /// The fewest slides, where that is proven.
    pub distance: Option<usize>,
    /// For a solvable board, a length that is proven to be needed.
    pub lower_bound: Option<usize>,
    /// Every slide with which a shortest solution begins, in the order of [`Move::ALL`]. It is
    /// `None` where a limit came first.
    pub optimal: Option<Vec<Move>>,
    /// The limit that came first.
    pub limit: Option<Limit>,
}

impl Analysis {
    /// See [`Solver::analyze`].
    pub(crate) fn new(
        solver: &Solver,
        board: &Board,
        options: &Options,
    ) -> Result<Self, SolveError> {
        let options = &options.plain().metric(Metric::Single).mode(Mode::Shortest);
        let request = Request::new(&solver.engine, board, options)?;
        let answer = request.solve(None)?;
        let optimal = match answer.moves().filter(|_| answer.is_shortest()) {
            Some(solution) => optimal_slides(solver, &request, solution),
            None => answer.limit().map_or(Ok(Vec::new()), |limit| Err(limit.into())),
        };
        let (optimal, limit) = match optimal {
            Ok(slides) => (Some(slides), None),
            Err(SolveError::Limit(limit)) => (None, Some(limit)),
            Err(error) => return Err(error),
        };
        Ok(Self {
            solvable: answer.is_solvable(),
            distance: answer.length().filter(|_| answer.is_shortest()),
            lower_bound: answer.lower_bound(),
            optimal,
            limit,
        })
    }
}

/// The solution shows one such slide. Each other slide, of which there are up to three, takes one more
/// search. On a small board that only has to ask whether one slide fewer will do.
fn optimal_slides(
    solver: &Solver,
    request: &Request,
    solution: &[Move],
) -> Result<Vec<Move>, SolveError> {
    let (Some((&known, rest)), search) = (solution.split_first(), request.exact_search()) else {
        return Ok(Vec::new());
    };
    let mut optimal = Vec::new();
    for (slide, next) in request.board.neighbours() {
        let is_nearer = match () {
            () if slide == known => true,
            () if next.manhattan(&request.goal) > rest.len() => false,
            () if Solver::can_prove(next.size(), Metric::Single) => {
                search.shortest(&next, rest.len())?.is_some()
            }
            () => {
                let time_left = search.budget.time_left().into_iter();
                let options = time_left.fold(request.options.clone(), Options::time_limit);
                solver.shortest_length(&next, &options)? == Some(rest.len())
            }
        };
        optimal.extend(is_nearer.then_some(slide));
    }
    Ok(optimal)
}
