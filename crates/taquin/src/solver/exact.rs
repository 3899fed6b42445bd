//! Proven shortest solutions: runs the search, and restarts it on better tables as they fall due.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::frame::Frame;
use super::options::Watch;
use super::{Answer, Event, Limit, Solver};
use crate::board::{Board, Move, Size};
use crate::search::Task;
use crate::tables::MAX_CELLS;

/// The nodes between two [`Event::Searching`].
const REPORT_NODES: u64 = 1 << 18;

impl Solver {
    /// Whether the solver finds shortest solutions at this size.
    pub(crate) fn can_prove(size: Size) -> bool {
        size.is_line() || size.cells() <= MAX_CELLS
    }

    /// A shortest solution of a solvable board that [`Self::can_prove`], if it has at most `ceiling`
    /// slides.
    pub(crate) fn shortest(
        &self,
        board: &Board,
        goal: &Board,
        ceiling: usize,
        watch: &Watch,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let mut answer = Answer::new(board, Some(board.manhattan(goal)));
        self.prove(&mut answer, goal, None, ceiling, watch)?;
        Ok(answer.solutions.pop().filter(|moves| moves.len() <= ceiling))
    }

    /// Fills in `answer`, with up to `all` solutions or else one. It may give up once the lower
    /// bound is above `ceiling`.
    pub(super) fn prove(
        &self,
        answer: &mut Answer,
        goal: &Board,
        all: Option<usize>,
        ceiling: usize,
        watch: &Watch,
    ) -> Result<(), Limit> {
        if goal.size().is_line() || answer.board == *goal {
            answer.complete = true;
            return self.fall_back(answer, goal);
        }
        let frame = Frame::new(goal);
        let shelf = self.shelf(frame.layout());
        let _core = self.cores.take();
        loop {
            let (guide, due) = self.tables(&shelf, watch)?;
            let booked = AtomicU64::new(0);
            let poll = |bound: u8, nodes: u64| {
                let before = booked.fetch_max(nodes, Relaxed);
                let spent = shelf.spent.fetch_add(nodes.saturating_sub(before), Relaxed);
                if nodes / REPORT_NODES > before / REPORT_NODES {
                    let nodes = answer.nodes + nodes;
                    self.report(&Event::Searching {
                        board: &answer.board,
                        lower_bound: bound.into(),
                        nodes,
                    });
                }
                watch.check(answer.nodes + nodes).is_ok()
                    && usize::from(bound) <= ceiling
                    && spent < due
                    && shelf.level.load(Relaxed) == guide.tables.tier.level
            };
            let start = Instant::now();
            let finding = Task {
                guide: &guide,
                position: frame.position(&answer.board),
                floor: answer.lower_bound.unwrap_or(0) as u8,
                // One more than asked for shows whether the list is complete.
                wanted: all.map_or(1, |most| most.saturating_add(1)),
                kept_nodes: self.budget.kept_nodes(),
                cores: &self.cores,
                simd: self.simd,
                poll: &poll,
            }
            .run();
            answer.time += start.elapsed();
            answer.nodes += finding.nodes;
            shelf.spent.fetch_add(finding.nodes - booked.into_inner(), Relaxed);
            answer.lower_bound = Some(finding.bound.into());

            if finding.solutions.len() > answer.solutions.len() || !finding.interrupted {
                let mut solutions = finding.solutions;
                solutions.iter_mut().flatten().for_each(|slide| *slide = frame.restore(*slide));
                solutions
                    .sort_by(|a, b| a.iter().map(|m| m.letter()).cmp(b.iter().map(|m| m.letter())));
                let most = all.unwrap_or(1);
                answer.complete = all.is_some() && !finding.interrupted && solutions.len() <= most;
                solutions.truncate(most);
                answer.solutions = solutions;
            }
            if !finding.interrupted || usize::from(finding.bound) > ceiling {
                return Ok(());
            }
            watch.check(answer.nodes)?;
        }
    }
}
