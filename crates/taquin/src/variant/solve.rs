//! Chooses how to solve a puzzle.

use itertools::Itertools;

use super::blocks::{components, obstacle};
use super::construct;
use super::room::{GAP, Room};
use super::search::{Bounds, MAX_SEARCHED_CELLS, Search};
use super::setting::Setting;
use crate::answer::{Answer, Findings, SolveError};
use crate::board::{Board, Metric, Size};
use crate::limits::{Limit, SearchBudget};
use crate::platform::Instant;
use crate::puzzle::Puzzle;
use crate::solver::{AUTO_TIME, Mode, Options, Solver};

/// See [`Solver::solve_puzzle`].
pub(crate) fn solve(
    solver: &Solver,
    puzzle: &Puzzle,
    options: &Options,
) -> Result<Answer, SolveError> {
    if let Some(goal) = puzzle.plain_goal() {
        let answer = solver.solve(puzzle.board(), &options.clone().goal(goal.clone()))?;
        return Ok(answer.with_labels_of(puzzle));
    }
    let setting = Setting::new(puzzle);
    let findings = match options {
        Options { mode: Mode::Human, .. } => return Err(SolveError::PlainOnly("the human method")),
        Options { all: Some(_), .. } => {
            return Err(SolveError::PlainOnly("a list of all shortest solutions"));
        }
        Options { checkpoint: Some(_), .. } => return Err(SolveError::PlainOnly("a checkpoint")),
        _ if setting.wrong_fixed_cell().is_some() => Findings::default(),
        _ => match plain_boards(&setting.room) {
            Some([board, goal]) => {
                solver.solve(&board, &options.clone().goal(goal))?.into_findings()
            }
            None => by_search(solver, &setting.room, options)?,
        },
    };
    Ok(Answer::of_puzzle(puzzle, options.metric, findings))
}

/// The start and the goal, if the room is a rectangle of different tiles with only walls round it.
fn plain_boards(room: &Room) -> Option<[Board; 2]> {
    let extent = |line: fn((usize, usize)) -> usize| {
        room.cells.iter().map(|&cell| line(room.size.locate(cell))).unique().count()
    };
    let size = Size::new(extent(|(row, _)| row), extent(|(_, column)| column)).ok()?;
    let kinds = room.start.iter().sorted().collect_vec();
    let board = |cells: &[usize]| {
        let numbers = cells.iter().filter_map(|kind| kinds.binary_search(&kind).ok());
        Board::new(size, &numbers.collect_vec()).ok()
    };
    Some([board(&room.start)?, board(&room.goal).filter(|_| room.goal.contains(&GAP))?])
}

fn by_search(solver: &Solver, room: &Room, options: &Options) -> Result<Findings, SolveError> {
    // 1. Decide it. A search needs every cell that the gap can end on, and otherwise one will do.
    let (start, budget, resources) = (Instant::now(), options.budget(), &solver.engine.resources);
    let (components, _core) = (components(room), resources.cores.take());
    let possible =
        room.gap_ends().into_iter().filter(|&end| obstacle(room, &components, end).is_none());
    let gap_ends = possible
        .take(if room.cells.len() <= MAX_SEARCHED_CELLS { usize::MAX } else { 1 })
        .collect_vec();
    let Some(&gap_end) = gap_ends.first() else { return Ok(Findings::default()) };

    // 2. Find some solution, whatever the limits on time and nodes.
    let (memory, lower) = (&resources.memory, room.plain_bound(options.metric));
    let unlimited = SearchBudget { stop: budget.stop, ..SearchBudget::default() };
    let path = match construct::solution(room, &components, gap_end, (memory, unlimited)) {
        Ok(path) => path,
        Err(limit) => {
            return Ok(Findings {
                lower_bound: Some(lower),
                limit: Some(limit),
                ..Findings::default()
            });
        }
    };

    // 3. Bring the bounds together.
    let must_prove = options.mode == Mode::Shortest;
    let is_proven =
        |bounds: &Bounds| bounds.lower == options.metric.length(&room.slides(&bounds.path));
    let mut bounds = Bounds { lower, path, nodes: 0 };
    if must_prove && room.cells.len() > MAX_SEARCHED_CELLS && !is_proven(&bounds) {
        return Err(SolveError::TooManyOpenCells(MAX_SEARCHED_CELLS));
    }
    let budget =
        if must_prove || budget.deadline.is_some() { budget } else { budget.within(AUTO_TIME) };
    let search = Search { room, gap_ends: &gap_ends, must_prove, memory, budget };
    let result = match options.metric {
        _ if is_proven(&bounds) => Ok(()),
        Metric::Single => search.in_slides(&mut bounds),
        Metric::Multi => search.in_pushes(&mut bounds),
    };
    // A limit counts only if it came before what was asked for.
    let limit =
        result.err().filter(|&limit| !is_proven(&bounds) && (must_prove || limit == Limit::Stop));
    Ok(Findings {
        lower_bound: Some(bounds.lower),
        solutions: vec![room.slides(&bounds.path)],
        limit,
        nodes: bounds.nodes,
        time: start.elapsed(),
        ..Findings::default()
    })
}
